#include "render/device/cpu/typed/iterate_typed.hpp"

#include "render/device/cpu/run_slice.hpp"
#include "render/device/cpu/typed/packets.hpp"

namespace fathom::typed {

// LaunchConfig::cpu_simd is not heeded: the lanes' functions round otherwise than the scalar ones, and no
// launch may change a count.
SliceResult iterate_on_cpu(ThreadPool& workers, const TypedIterator& iterator, const Slice& slice) {
    return with_interpreter(iterator, [&]<class S>(const S& chosen) {
        return run_slice(workers, chosen, slice, [&](const Batch<S>& batch) {
            if constexpr (std::floating_point<typename S::Real>)
                run_natively([&] { advance_packets(chosen, batch); });
            else
                advance_singly(chosen, batch);
        });
    });
}

}  // namespace fathom::typed
