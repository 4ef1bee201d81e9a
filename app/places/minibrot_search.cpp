#include "app/places/minibrot_search.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include "app/panels/formatting.hpp"
#include "render/base/errors.hpp"

namespace fathom {

// What the window's thread and the searching thread share.
class MinibrotSearch::Job {
public:
    Job(FinderRequest request, std::function<void()> wake)
        : request_{std::move(request)}, wake_{std::move(wake)}, progress_{request_.centre, "Searching"} {}

    std::optional<Minibrot> run(const std::stop_token& quitting) {
        const std::stop_callback on_quitting{quitting, [this] { cancel(); }};
        try {
            return find_minibrot(request_, {stop_.get_token(), std::bind_front(&Job::report, this)});
        } catch (const Cancelled&) {
            return std::nullopt;
        }
    }

    void cancel() { stop_.request_stop(); }

    [[nodiscard]] Progress progress() const {
        const std::scoped_lock lock{mutex_};
        return progress_;
    }

private:
    void report(std::string_view stage, double fraction) {
        constexpr Milliseconds interval{100};
        if (Clock::now() - reported_ < interval)
            return;
        reported_ = Clock::now();
        const std::scoped_lock lock{mutex_};
        progress_.stage = stage;
        progress_.fraction = fraction;
        wake_();
    }

    FinderRequest request_;
    std::function<void()> wake_;
    std::stop_source stop_;
    Clock::time_point reported_;
    mutable std::mutex mutex_;
    Progress progress_;
};

void MinibrotSearch::start(std::optional<PixelPoint> pixel) {
    const Scene& scene = workspace_.scene();
    require_findable(scene.formula);
    const Extent image = workspace_.request.size;
    FinderRequest request =
        pixel ? search_at_pixel(scene.view, image, *pixel) : search_in_view(scene.view, image);
    request.max_period = std::max(request.max_period, scene.iterations.value_or(0));
    // The finder's threads spin, so half of the cores are left to the picture.
    const int threads = workspace_.request.plan.threads;
    request.threads =
        threads > 0 ? threads : std::max(1, static_cast<int>(std::thread::hardware_concurrency() / 2));

    cancel();
    job_ = std::make_shared<Job>(std::move(request), workspace_.wake);
    // Asking for a search is itself a gesture, to which the autopilot gives way.
    const std::int64_t gestures = ++workspace_.gestures;
    workspace_.errands.start("The search failed",
                             [this, job = job_, scene, gestures](const std::stop_token& quitting) {
                                 return [this, job, scene, gestures, found = job->run(quitting)] {
                                     if (job == job_)
                                         conclude(found, scene, workspace_.gestures == gestures);
                                 };
                             });
}

void MinibrotSearch::cancel() {
    if (job_)
        job_->cancel();
    job_.reset();
}

std::optional<MinibrotSearch::Progress> MinibrotSearch::progress() const {
    // A job that the errand no longer holds has failed.
    return job_.use_count() > 1 ? std::optional{job_->progress()} : std::nullopt;
}

void MinibrotSearch::conclude(std::optional<Minibrot> found, const Scene& searched, bool undisturbed) {
    job_.reset();
    if (!found) {
        workspace_.messages.show("There is no minibrot here. Move to the edge of the set, or zoom out.",
                                 Severity::warning);
        return;
    }
    if (found->period == 1) {
        workspace_.messages.show("That is the whole set. Point at one of its filaments and press F.");
        return;
    }
    found_ = std::move(found);
    found_in_ = searched;
    const bool flying = undisturbed && workspace_.scene().formula == searched.formula;
    workspace_.messages.show(fmt::format("Found a {} of period {}{}", found_->bulb ? "bulb" : "minibrot",
                                         ui::grouped(found_->period),
                                         flying ? "" : ". Fly there from the Places tab."));
    if (flying)
        fly();
}

View MinibrotSearch::destination() const {
    return view_towards(found_.value(), found_in_.view, share_of_depth_);
}

void MinibrotSearch::fly() {
    Scene next = workspace_.scene();
    next.formula = found_in_.formula;
    next.view = destination();
    if (next.iterations)
        next.iterations = std::max(*next.iterations, limit_for(found_.value()));
    ++workspace_.gestures;
    workspace_.fly_to(next);
}

}  // namespace fathom
