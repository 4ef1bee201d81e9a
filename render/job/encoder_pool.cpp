#include "render/job/encoder_pool.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace fathom {

EncoderPool::EncoderPool(Dispatcher& dispatcher, int threads)
    : dispatcher_{dispatcher},
      threads_{threads > 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U)} {}

void EncoderPool::submit(int part, std::function<EncodedStrip()> encode) {
    if (running_.size() == threads_)
        running_.pop_front();  // the destructor of such a future waits
    running_.push_back(std::async(std::launch::async, [this, part, encode = std::move(encode)]() mutable {
        try {
            // The pixels that `encode` holds are let go now, not when the future is.
            dispatcher_.deliver({part, std::exchange(encode, nullptr)()});
        } catch (...) {
            dispatcher_.fail(std::current_exception());
        }
    }));
}

}  // namespace fathom
