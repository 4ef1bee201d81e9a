#pragma once

#include <deque>
#include <functional>
#include <future>

#include "render/job/dispatcher.hpp"

namespace fathom {

// Encodes and delivers parts on other threads while its worker renders on. When destroyed it waits for them,
// so that what was rendered before a stop is still kept.
class EncoderPool {
public:
    // Zero threads stands for all of the machine's.
    EncoderPool(Dispatcher& dispatcher, int threads);

    // Waits while every thread is busy: rendering never gets far ahead, which bounds the memory in use.
    void submit(int part, std::function<EncodedStrip()> encode);

private:
    Dispatcher& dispatcher_;
    std::size_t threads_;
    std::deque<std::future<void>> running_;
};

}  // namespace fathom
