#pragma once

// A GPU for orbits, made of loops around the kernel's own code.

#include <algorithm>
#include <cstring>
#include <vector>

#include "render/reference/transform/step_device.hpp"
#include "render/reference/transform/step_kernel.hpp"

namespace fathom {

class EmulatedStepDevice : public StepDevice {
public:
    std::shared_ptr<void> allocate(std::size_t bytes) override {
        const auto memory = std::make_shared<std::vector<std::byte>>(bytes, std::byte{0xa5});
        return {memory, memory->data()};
    }

    void upload(void* memory, const void* host, std::size_t bytes) override {
        std::memcpy(memory, host, bytes);
    }

    void download(void* host, const void* memory, std::size_t bytes, std::size_t count,
                  std::size_t pitch) override {
        for (std::size_t piece = 0; piece < count; ++piece)
            std::memcpy(static_cast<std::byte*>(host) + piece * bytes,
                        static_cast<const std::byte*>(memory) + piece * pitch, bytes);
    }

    void run(const StepJob& job) override {
        // A result that depended on the order of the threads would be a race on a real card.
        const Loops team{backwards_ = !backwards_};
        team.each_tile(job.count, [&](int number) {
            if (job.shape.log_length == log_long_coset)
                run_steps<log_long_coset>(team, job, number, shared_);
            else
                run_steps<log_short_coset>(team, job, number, shared_);
        });
    }

private:
    struct Loops {
        bool backwards;

        void each_tile(int count, const auto& function) const {
            for (int item = 0; item < count; ++item)
                function(backwards ? count - 1 - item : item);
        }
        void each_thread(const auto& function) const { each_tile(step_block_size, function); }
    };

    bool backwards_ = false;
    StepTile shared_{};
};

}  // namespace fathom
