#pragma once

#include <future>

#include <fmt/core.h>

#include "render/base/clock.hpp"
#include "render/base/errors.hpp"
#include "render/reference/skip/table_builder.hpp"

namespace fathom {

// Feeds an orbit to the table's builder in batches, each built on another thread while the next is computed.
// Throws OutOfMemory once the table would outgrow `room` bytes.
template <class Maps>
class TableAlongside {
public:
    using Point = typename Maps::Point;

    TableAlongside(const Maps& maps, std::size_t room) : room_{room}, builder_{maps} {}

    void append(std::span<const Point> points, std::span<const Landing> landings) {
        for (const Landing& landing : landings) {
            collected_.landings.push_back({collected_.points.size() + landing.point, landing.stride});
            length_ += landing.stride.length - 1;
        }
        collected_.points.insert(collected_.points.end(), points.begin(), points.end());
        length_ += std::ssize(points);
        // Starting a thread takes as long as some hundred steps, so batches grow with the orbit.
        const std::size_t size = collected_.points.size() + 8 * collected_.landings.size();
        const bool waits =
            size < std::min<std::size_t>(length_ / 16, largest_batch / 8) ||
            (building_.valid() && building_.wait_for(Milliseconds{0}) != std::future_status::ready);
        if (waits && size < largest_batch)
            return;
        await_batch();
        std::swap(batch_, collected_);
        collected_.clear();
        building_ = std::async(std::launch::async, [this] { builder_.append(batch_); });
    }

    void end_orbit() {
        await_batch();
        builder_.append(collected_);
        collected_.clear();
        builder_.end_orbit();
    }

    [[nodiscard]] auto finish() {
        end_orbit();
        return std::move(builder_).finish();
    }

private:
    static constexpr std::size_t largest_batch = 1 << 16;  // a few milliseconds, so that a stop is quick

    // Iterators index the nodes and the stored values in 32 bits, and a value has at most two nodes.
    static constexpr std::size_t most_values = (std::size_t{1} << 30) - 2 * largest_batch;

    void await_batch() {
        if (building_.valid())
            building_.get();
        // A growing array is briefly held three times over.
        if (builder_.table().bytes() > room_ / 3 || builder_.table().orbit.size() > most_values) {
            throw OutOfMemory{
                fmt::format("the reference orbit has not ended after {} iterations, and its {} MiB "
                            "are all that there is room for; try a lower iteration limit",
                            length_, builder_.table().bytes() >> 20U)};
        }
    }

    std::size_t room_;
    std::int64_t length_ = 0;
    SkipTableBuilder<Maps> builder_;
    PointBatch<Point> collected_;
    PointBatch<Point> batch_;
    std::future<void> building_;  // last, so that it is waited for before the rest is destroyed
};

}  // namespace fathom
