#pragma once

#include <optional>

#include "render/frame/backend.hpp"
#include "render/frame/plan.hpp"

namespace fathom {

// A reference, where one back end's samplers can read it. It can be made on any thread.
class ResidentReference {
public:
    ResidentReference(Backend& backend, std::shared_ptr<const Reference> reference);

    [[nodiscard]] const std::shared_ptr<const Reference>& reference() const { return reference_; }

    template <class T>
    [[nodiscard]] const T* array(std::size_t number) const {
        return static_cast<const T*>(addresses_.at(number));
    }

private:
    std::shared_ptr<const Reference> reference_;
    Buffer memory_;
    std::vector<const void*> addresses_;
};

// A plan as a back end runs it.
struct Samplers {
    AnySampler first;
    std::optional<AnySampler> precise;  // for the samples that the first finds imprecise
};

// `reference` is the plan's own, or null if it has none.
[[nodiscard]] Samplers make_samplers(const Plan& plan, const ResidentReference* reference);

}  // namespace fathom
