#include "render/reference/lifting/deep_orbit.hpp"

#include <algorithm>
#include <limits>

namespace fathom {

DeepOrbit::DeepOrbit(FixedOrbit& orbit, const BigComplex& c, SpinPool& pool, const OrbitMeans& means)
    : orbit_{orbit}, pool_{pool}, runner_{orbit, c, pool, means} {}

void DeepOrbit::look_at(const OrbitPoint& z) {
    z_norm_ = WideReal{unfused_norm(z.mantissa), 2 * z.exponent};
    z_exponent_ = z_norm_.exponent / 2;
}

OrbitPoint DeepOrbit::step(const OrbitPoint& z, int bits) {
    if (tiers_.empty()) {
        look_at(z);
        square_of_stretch_ = WideReal{1.0};
        full_accuracy_ = bits + next_stretch();
    }
    while (try_to_descend()) {
    }

    const Excursion excursion{std::min(stretch(), next_stretch()), usage()};
    const int own_bits = tiers_.empty() ? bits : accuracy() + lifting_guard - next_stretch();
    backoff().left = std::max(backoff().left - 1, 0);
    OrbitPoint next = runner_.step(own_bits, backoff().left);
    ++index_;
    if (tiers_.empty())
        return next;

    square_of_stretch_ = scale(square_of_stretch_ * z_norm_, 2);
    tiers_.back().since_waypoint.include(excursion);
    if (tiers_.back().waypoints.is_due(index_))
        add_waypoint();
    // Beyond its bounds a tier may not even know how small Z is.
    for (look_at(next); !tiers_.empty(); look_at(next)) {
        const Tier& tier = tiers_.back();
        if (is_within(tier.ceiling, tier.floor) && index_ < tier.last_index)
            break;
        ascend();
        next = orbit_.point();
    }
    return next;
}

void DeepOrbit::settle() {
    while (!tiers_.empty())
        ascend();
    runner_.settle();
}

Waypoint DeepOrbit::waypoint_here(int accuracy) {
    runner_.update_digits();
    const int size = std::min(digits_for(accuracy + lifting_guard - stretch()), orbit_.digit_count());
    return {index_, stretch(), {orbit_.digits(), size, size}};
}

void DeepOrbit::add_waypoint() {
    Tier& tier = tiers_.back();
    if (tier.waypoints.all().back().index == index_)
        return;
    Waypoint waypoint = waypoint_here(tier.accuracy);
    waypoint.since_last = std::exchange(tier.since_waypoint, {});
    tier.waypoints.add(std::move(waypoint));
}

bool DeepOrbit::try_to_descend() {
    const int bits = accuracy() - stretch();
    if (bits < StepCosts::fewest_lifted_bits || backoff().left > 0 ||
        runner_.costs().best(bits).stepping != Stepping::lifted)
        return false;
    // The floor keeps the new tier from coming to need as many bits as this one has now.
    int ceiling = stretch() + bits / 3;
    int floor = stretch() - bits / 4;
    std::int64_t last_index = index_ + Waypoints::most_steps;
    if (!tiers_.empty()) {
        ceiling = std::min(ceiling, tiers_.back().ceiling);
        floor = std::max(floor, tiers_.back().floor);
        last_index = tiers_.back().last_index;
    }
    if (!is_within(ceiling, floor))
        return false;

    runner_.settle();
    if (tiers_.empty())
        full_start_ = waypoint_here(full_accuracy_).z;
    else
        add_waypoint();
    const int rough = rough_accuracy(accuracy(), ceiling);
    tiers_.push_back(
        {rough, ceiling, floor, last_index, Waypoints{waypoint_here(rough)}, {}, {}, runner_.spent()});
    return true;
}

void DeepOrbit::ascend() {
    add_waypoint();
    runner_.settle();
    Tier rough = std::move(tiers_.back());
    tiers_.pop_back();
    std::vector<Waypoint>& waypoints = rough.waypoints.all();
    const int bits = accuracy() - waypoints.front().stretch;
    const auto steps = static_cast<int>(index_ - waypoints.front().index);
    const std::int64_t spacing = tiers_.empty() ? Waypoints::most_steps : tiers_.back().waypoints.spacing();
    lift(
        tiers_.empty() ? full_start_ : tiers_.back().waypoints.all().back().z, waypoints,
        {rough.accuracy, accuracy(), orbit_.most_digits(), spacing},
        [&](std::span<Segment> segments) { runner_.run(segments, bits, steps); }, pool_, room_);
    orbit_.assign(waypoints.back().z.digits(), waypoints.back().z.size());
    if (!tiers_.empty())
        for (Waypoint& waypoint : std::span{waypoints}.subspan(1))
            tiers_.back().waypoints.add(std::move(waypoint));

    constexpr int longest_backoff = 4096;
    const bool paid = runner_.spent() - rough.spent_before < steps * runner_.costs().serial(bits).cost;
    const int length =
        paid || runner_.costs().is_forced() ? 0 : std::min(2 * backoff().length + steps, longest_backoff);
    backoff() = {length, length};
}

}  // namespace fathom
