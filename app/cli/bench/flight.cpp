#include "app/cli/bench/flight.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "app/cli/bench/paced_window.hpp"
#include "app/model/devices/open_backend.hpp"
#include "render/base/errors.hpp"
#include "render/base/percentile.hpp"
#include "render/frame/render.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

constexpr double doublings_per_second = 4;
constexpr double sharp_enough = 0.95;

// Which pixels of one frame showed the inside of the set.
struct KeptFrame {
    View view;
    Extent size;  // as presented, which may be less than the window's
    std::vector<bool> inside;
};

struct FlightLog {
    Report setting;
    Extent window;
    std::vector<double> milliseconds;
    std::vector<StageTimes> stages;
    std::vector<double> sharpness;
    std::vector<KeptFrame> kept;
    double seconds = 0;
    View first;
    View last;
};

// The destination appears where it does in the view of the whole set. The centre keeps only the digits that
// its own zoom needs, so that it gives nothing away.
View starting_view(const FlightBench& bench) {
    const View& destination = bench.destination.view;
    const View home = home_view(bench.destination.formula);
    View view = destination;
    view.centre = home.centre;
    view.zoom = home.zoom;
    PixelPoint place = pixel_of(view, bench.size, destination.centre);
    if (!bench.from && place.x > 0 && place.y > 0 && place.x < bench.size.width &&
        place.y < bench.size.height)
        return view;

    view.zoom = bench.from.value_or(home.zoom);
    place = {std::clamp(place.x, 0.05 * bench.size.width, 0.95 * bench.size.width),
             std::clamp(place.y, 0.05 * bench.size.height, 0.95 * bench.size.height)};
    return tidied(pinned(view, bench.size, destination.centre, place), bench.size);
}

// Holds the fly button with the pointer on the destination, and then frames it as a zoom box would.
void steer(Workspace& workspace, const View& destination) {
    const View& view = workspace.scene().view;
    if (workspace.navigator.flying())
        return;
    if (log2(destination.zoom.to_wide() / view.zoom.to_wide()) < 1) {
        workspace.navigator.fly_to(destination);
        return;
    }
    const PixelPoint exact = pixel_of(view, workspace.request.size, destination.centre);
    workspace.navigator.thrust({std::round(exact.x), std::round(exact.y)}, doublings_per_second);
}

KeptFrame keep(const View& view, Extent size, const std::vector<std::int64_t>& counts) {
    KeptFrame frame{view, size, std::vector<bool>(counts.size())};
    for (std::size_t pixel = 0; pixel < counts.size(); ++pixel)
        frame.inside[pixel] = counts[pixel] < 0;
    return frame;
}

FlightLog fly(const FlightBench& bench, const Task& task) {
    Scene scene = bench.destination;
    scene.view = starting_view(bench);
    scene.iterations.reset();
    PacedWindow window{scene, bench.size, bench.device, task.stop};
    Workspace& workspace = window.workspace();
    do {
        window.frame();
    } while (!window.complete());

    FlightLog log{.first = scene.view};
    const Clock::time_point start = Clock::now();
    const auto inspect = [&](LiveHold& live, Extent presented) {
        log.sharpness.push_back(live.sharpness());
        if (log.seconds >= static_cast<double>(log.kept.size()) + 0.5)
            log.kept.push_back(keep(workspace.scene().view, presented, live.counts()));
    };
    while (workspace.scene().view != bench.destination.view &&
           (!bench.seconds || log.seconds < *bench.seconds)) {
        steer(workspace, bench.destination.view);
        log.milliseconds.push_back(window.frame(inspect));
        log.stages.push_back(workspace.status.frame);
        log.seconds = milliseconds_since(start) / 1000;
    }
    log.setting = window.describe();
    log.window = workspace.request.size;
    log.last = workspace.scene().view;
    return log;
}

double falsely_black_share(const KeptFrame& frame, const std::vector<std::int64_t>& right_counts,
                           Extent window) {
    std::int64_t wrong = 0;
    for (int y = 0; y < window.height; ++y) {
        const int row = (2 * y + 1) * frame.size.height / (2 * window.height);
        for (int x = 0; x < window.width; ++x) {
            const int column = (2 * x + 1) * frame.size.width / (2 * window.width);
            if (frame.inside.at(frame.size.index(column, row)) && right_counts[window.index(x, y)] >= 0)
                ++wrong;
        }
    }
    return static_cast<double>(wrong) / static_cast<double>(window.area());
}

// Renders each kept frame afresh, the deepest first so that its reference may serve the others.
std::vector<double> measure_false_black(const FlightBench& bench, const FlightLog& log, const Task& task) {
    const std::unique_ptr<Backend> backend = open_backend(bench.device.choice()).backend;
    Render picture{*backend};
    const Task quiet{task.stop};
    std::shared_ptr<const Reference> reference;
    std::vector<double> shares(log.kept.size());
    for (std::size_t done = 0; done < shares.size(); ++done) {
        task.checkpoint("Checking frames", static_cast<double>(done) / static_cast<double>(shares.size()));
        const std::size_t index = shares.size() - 1 - done;
        const KeptFrame& frame = log.kept[index];
        const Plan plan = make_plan(bench.destination, {frame.view, log.window}, bench.device.plan,
                                    backend->device(), quiet, reference);
        reference = plan.reference;
        const std::int64_t limit = survey(picture, plan, bench.destination.iterations, quiet).limit;
        picture.render(plan, {.extent = log.window}, limit, 1, quiet);
        shares[index] = falsely_black_share(frame, picture.counts(), log.window);
    }
    return shares;
}

// The median of each, on the device.
Report summarise_stages(const std::vector<StageTimes>& frames) {
    Report report;
    for (const auto& [name, stage] : {std::pair{"iterate_ms", &StageTimes::iterate},
                                      {"reduce_ms", &StageTimes::reduce},
                                      {"map_ms", &StageTimes::map},
                                      {"shade_ms", &StageTimes::shade}}) {
        std::vector<double> times(frames.size());
        std::ranges::transform(frames, times.begin(), stage);
        report.set(name, percentile(times, 0.5));
    }
    return report;
}

Report summarise_sharpness(const std::vector<double>& sharpness) {
    Report report;
    report.set("share_of_frames_sharp", share_reaching(sharpness, sharp_enough));
    return report.set("p50", percentile(sharpness, 0.5))
        .set("p10", percentile(sharpness, 0.1))
        .set("min", percentile(sharpness, 0));
}

Report summarise_false_black(const std::vector<double>& shares, const FlightLog& log) {
    Report report;
    report.set("frames_kept", shares.size());
    if (shares.empty())
        return report;
    const auto worst = std::ranges::max_element(shares);
    report.set("max", *worst)
        .set("mean", std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size()));
    return report.set("max_at_zoom", log.kept[worst - shares.begin()].view.zoom.to_string());
}

}  // namespace

Report bench_flight(const FlightBench& bench, const Task& task) {
    if (bench.from && *bench.from >= bench.destination.view.zoom)
        throw InputError{"--from: the flight must start at a lower zoom than it ends at"};
    const FlightLog log = fly(bench, task);

    Report report = log.setting;
    report.set("from_zoom", log.first.zoom.to_string()).set("to_zoom", log.last.zoom.to_string());
    report.set("arrived", log.last == bench.destination.view).set("seconds", log.seconds);
    report.set("fps", log.seconds > 0 ? static_cast<double>(log.milliseconds.size()) / log.seconds : 0);
    report.set("frames", summarise_frames(log.milliseconds))
        .set("stages", summarise_stages(log.stages))
        .set("sharpness", summarise_sharpness(log.sharpness));
    return report.set("false_black", summarise_false_black(measure_false_black(bench, log, task), log));
}

}  // namespace fathom
