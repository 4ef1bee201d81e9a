#include "render/reference/lifting/step_costs.hpp"

#include <algorithm>

#include "render/reference/lifting/waypoints.hpp"
#include "render/reference/orbit/fixed_orbit.hpp"

namespace fathom {

double StepCosts::on_cpu(int bits) const {
    // Threads that share one step spend this long handing digits round, and more than six gain little.
    constexpr double handing_round = 4000;
    const auto alone = static_cast<double>(FixedOrbit::square_cost(digits_for(bits)));
    return std::min(alone, alone / std::min(threads_, 6) + handing_round);
}

StepCosts::Choice StepCosts::serial(int bits) const {
    const Choice cpu{Stepping::on_cpu, on_cpu(bits)};
    if (!gpu_ || forced_ == Stepping::on_cpu)
        return cpu;
    const Choice gpu{Stepping::on_gpu, gpu_.of_step(digits_for(bits), 1)};
    return gpu.cost < cpu.cost || forced_ == Stepping::on_gpu ? gpu : cpu;
}

StepCosts::Lift StepCosts::lift(int bits, double steps, double segments) const {
    constexpr double round_trip = 60'000;  // to the GPU and back
    constexpr double copy_per_digit = 4;
    constexpr double work_per_segment = 600;
    const int size = digits_for(bits);
    const double runs = 2 * segments - 1;  // all but the first have a nudged twin
    const double joining = (segments - 1) * (work_per_segment + static_cast<double>(product_cost(size / 3)));

    const auto step = static_cast<double>(FixedOrbit::square_cost(size));
    const double cpu = steps / segments * step * std::max(0.85 * runs / threads_, 1.0);
    const double gpu =
        !gpu_ ? cpu : steps / segments * gpu_.of_step(size, runs) + round_trip + runs * size * copy_per_digit;
    return {joining + std::min(cpu, gpu), gpu < cpu};
}

StepCosts::Choice StepCosts::best(int bits) {
    constexpr int grain = 256;
    const auto slot = static_cast<std::size_t>(bits / grain);
    if (slot >= best_.size())
        best_.resize(slot + 1);
    if (best_[slot].cost == 0) {
        const int least = static_cast<int>(slot) * grain;
        Choice choice = serial(least);
        if (least >= fewest_lifted_bits && forced_.value_or(Stepping::lifted) == Stepping::lifted) {
            // A tier lasts until a third of the bits are used up, and a step uses one at most.
            const double steps = std::min<double>(least / 3.0, Waypoints::most_steps);
            const double segments = std::min(steps / Waypoints::least_spacing, 0.75 * Waypoints::most);
            const double lifted = lift(least, steps, segments).cost / steps + best(2 * least / 3).cost;
            if (lifted < choice.cost || forced_)
                choice = {Stepping::lifted, lifted};
        }
        best_[slot] = choice;
    }
    return best_[slot];
}

std::int64_t deep_step_work(int bits, int processors) {
    // A level's scout and first probe are serial, and it has few others.
    constexpr double usual_threads = 1.5;
    constexpr double runs_in_all_tiers = 8;
    constexpr double rough_tiers = 1000;  // on the CPU
    const int size = digits_for(bits);
    const std::int64_t on_cpu = FixedOrbit::square_cost(size);
    if (processors == 0)
        return on_cpu;
    const DeviceCost gpu{processors};
    const double lifted = rough_tiers + gpu.of_step(size, runs_in_all_tiers) - gpu.of_step(size, 0);
    return std::min(on_cpu,
                    static_cast<std::int64_t>(usual_threads * std::min(lifted, gpu.of_step(size, 1))));
}

}  // namespace fathom
