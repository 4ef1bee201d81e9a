#include "render/live/live_picture.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "render/base/errors.hpp"

namespace fathom {
namespace {

// What a new draft may take before it has something for every part of the window.
constexpr Milliseconds gpu_first_pass{2.5};
constexpr Milliseconds cpu_first_pass{4};

// Colours follow a slow pass at least this often.
constexpr Milliseconds statistics_interval{100};

// An idle window has the time to look further than an export does.
constexpr LimitCare care_in_motion{.share = 0.002, .patience = 0};
constexpr LimitCare care_when_continuous{.patience = 0};
constexpr LimitCare care_at_rest{.patience = 16};

// The stride of a first pass, for a picture that would take `cost` times as long as that pass may.
int stride_for(double cost) {
    constexpr int coarsest_stride = 32;
    int stride = 1;
    while (stride < coarsest_stride && stride * stride < cost)
        stride *= 2;
    return stride;
}

bool look_alike(const LiveRequest& a, const LiveRequest& b) {
    return a.scene == b.scene && a.size == b.size && a.moving == b.moving && a.samples == b.samples &&
           a.overlay == b.overlay;
}

}  // namespace

LivePicture::LivePicture(Backend& backend, std::function<void()> on_reference)
    : backend_{&backend}, log_{backend}, references_{backend, std::move(on_reference)},
      parts_{std::make_unique<Parts>(backend, log_)} {}

void LivePicture::set_request(const LiveRequest& request) {
    const LiveRequest before = std::exchange(request_, request);
    const Scene& scene = request.scene;
    if (request.size != before.size)
        shortage_ = {};
    if (scene != before.scene || request.size != before.size || request.plan != before.plan)
        failure_.clear();
    if (scene.view.zoom != before.scene.view.zoom || !request.moving)
        zooming_in_ = request.moving && scene.view.zoom > before.scene.view.zoom;
    if (!look_alike(request, before))
        parts_->presenter.note_new_request();

    const Camera camera{scene.view, image().empty() ? Extent{1, 1} : image()};
    if (scene.formula != before.scene.formula ||
        (scene.view != before.scene.view && !locate_in({camera}, {{before.scene.view, camera.image}}))) {
        drop_draft();
        parts_->presenter.note_jump(camera);
        zooming_in_ = false;
        after_jump_ = true;
    } else if (scene.view != before.scene.view && !before.size.empty()) {
        after_jump_ = false;
    }
    replan();
    fit_colours();
}

void LivePicture::replan() {
    if (image().empty() || !failure_.empty())
        return;
    goal_ = goal_of(request_, {request_.scene.view, image()}, zooming_in_, backend_->device(), references_);
    if (zooming_in_ && backend_->device().is_gpu()) {
        if (const Plan* later = kernels_.look_ahead(request_, goal_.subject.plan, backend_->device()))
            order_kernel(*backend_, *later);
    }
    if (goal_.refusal && goal_.refusal->passing)
        shortage_.plan_retry();
    standing_ = drawn_ ? Standing{*drawn_, goal_} : Standing{};
    parts_->draft.set_quality(quality());
}

void LivePicture::redo_if_shown() {
    redo_ = redo_ || (drawn_ && parts_->draft.activity() >= Activity::antialiasing &&
                      parts_->presenter.has_shown_all_samples());
}

Render::Quality LivePicture::quality() const {
    const std::optional<std::int64_t> limit = request_.scene.iterations;
    if (request_.moving || request_.continuous)
        return {limit, 1, request_.moving ? care_in_motion : care_when_continuous};
    if (request_.overlay != Overlay::none || !standing_.is_exact())
        return {limit, 1, care_at_rest};
    // The layers may take an eighth of the device's memory, and 1 GiB at most.
    const std::size_t room = std::min(backend_->device().memory_bytes / 8, std::size_t{1} << 30U);
    const std::size_t layers =
        room / (Render::bytes_per_pixel(drawn_.value().subject.plan, 1) * image().area());
    const int samples = std::min(request_.samples, shortage_.most_samples);
    return {limit, static_cast<int>(std::min<std::size_t>(samples, 1 + layers)), care_at_rest};
}

int LivePicture::shown_samples() const {
    // A press of the mouse button counts as moving before anything has moved.
    const bool valid = standing_.is_exact() && !request_.continuous;
    return valid ? std::min(parts_->draft.finished_samples(), request_.samples) : 1;
}

bool LivePicture::needs_new_draft() const {
    return standing_.calls_for_new_draft(parts_->draft, goal_) || (redo_ && goal_.is_ready());
}

Activity LivePicture::activity() const {
    if (image().empty() || !failure_.empty())
        return Activity::idle;
    if (needs_new_draft() || frame_is_due())
        return Activity::iterating;
    if (standing_.is_related() && parts_->draft.activity() != Activity::idle)
        return parts_->draft.activity();
    return goal_.provisional && !standing_.is_exact() && !goal_.refusal ? Activity::reference
                                                                        : Activity::idle;
}

void LivePicture::step(Milliseconds budget) {
    if (!has_work())
        return;
    if (needs_new_draft())
        begin_draft();
    if (frame_is_due())
        advance_frame(budget);
    else
        advance_draft(budget);
}

void LivePicture::drop_draft() {
    parts_->draft.forget();
    drawn_.reset();
    standing_ = {};
    picture_ms_.reset();
    parts_->frame.forget();
    frame_limit_.reset();
    scale_.reset();
    log_.give_up_render();
}

void LivePicture::begin_draft() {
    Render& draft = parts_->draft;
    const bool was_complete = draft.activity() >= Activity::antialiasing;
    if (standing_.is_related()) {
        if (!was_complete)
            review_draft(&Render::review);
        parts_->presenter.absorb(request_, goal_.subject.plan.camera);
    }
    const std::optional<Cell> shift = request_.continuous ? std::nullopt : standing_.shift();
    Goal next = goal_;
    // A picture that is merely computed again needs no coarse passes: the old one is as sharp as it will be.
    double missing_share = standing_.is_same_view() && was_complete ? 0 : 1;
    if (shift) {
        const Extent kept{std::max(image().width - std::abs(shift->x), 0),
                          std::max(image().height - std::abs(shift->y), 0)};
        missing_share -=
            draft.progress() * static_cast<double>(kept.area()) / static_cast<double>(image().area());
        if (!standing_.is_whole_shift())
            next.subject.plan = goal_.subject.plan.through(
                {panned(draft.subject().plan.camera.view, image(), shift->x, shift->y), image()});
        next.provisional = next.provisional || drawn_.value().provisional;
    }
    constexpr int stride_if_unknown = 8;
    const Milliseconds first_pass = backend_->device().is_gpu() ? gpu_first_pass : cpu_first_pass;
    const int stride =
        picture_ms_ ? stride_for(*picture_ms_ * missing_share / first_pass.count()) : stride_if_unknown;

    drawn_ = std::move(next);
    standing_ = {*drawn_, goal_};
    draft.set_quality(quality());
    if (shift) {
        log_.give_up_render();
        log_.measure(&StageTimes::iterate, [&] { draft.begin_shifted(drawn_->subject, *shift, stride); });
    } else {
        log_.begin_render();
        log_.measure(&StageTimes::iterate, [&] { draft.begin(drawn_->subject, stride); });
    }
    redo_ = false;
    spent_ms_ = 0;
    statistics_due_ = from_now(statistics_interval);
    status_.plan = drawn_->subject.plan.summary();
    status_.reference = drawn_->subject.plan.reference;
}

void LivePicture::advance_draft(Milliseconds budget) {
    Render& draft = parts_->draft;
    if (draft.review_is_due())
        review_draft(&Render::review);
    const Activity before = draft.activity();
    const int samples = draft.finished_samples();
    const int stride = draft.stride();
    const auto started = Clock::now();
    Work work;
    log_.measure(&StageTimes::iterate, [&] { work = draft.advance(budget); });
    log_.add(work);

    if (before <= Activity::raising_limit && work.slices > 0) {
        if (spent_ms_ == 0)
            status_.launch = draft.describe_launch();
        spent_ms_ += milliseconds_since(started);
        if (!draft.is_shifted())
            picture_ms_ = spent_ms_ / std::max(draft.progress(), 0.25 / (stride * stride));
        parts_->presenter.note_samples();
        if (draft.review_is_due())
            review_draft(&Render::review);
        else if (Clock::now() > statistics_due_)
            review_draft(&Render::take_statistics);
    }
    if (draft.finished_samples() != samples)
        parts_->presenter.note_layer();
    if (draft.activity() >= Activity::antialiasing)
        log_.end_render();
}

void LivePicture::review_draft(void (Render::*how)()) {
    log_.measure(&StageTimes::reduce, [&] { (parts_->draft.*how)(); });
    statistics_due_ = from_now(statistics_interval);
    parts_->presenter.note_samples();
    fit_colours();
}

// A scene that is opened without a scale has one fitted to a 16:9 frame, as when it is exported, so that it
// looks the same in a window of any shape. Once the user has moved, the scale is of what they see.
bool LivePicture::fits_to_frame() const {
    const auto aspect = [](Extent size) { return std::log(static_cast<double>(size.width) / size.height); };
    return after_jump_ && standing_.is_exact() && !request_.scene.scale_in_force() &&
           std::abs(aspect(request_.size) - aspect(survey_size)) > 0.02;
}

bool LivePicture::frame_is_due() const {
    return !request_.moving && parts_->draft.activity() >= Activity::antialiasing && fits_to_frame() &&
           (frame_limit_ != parts_->draft.limit() || parts_->frame.activity() != Activity::idle);
}

void LivePicture::advance_frame(Milliseconds budget) {
    Render& frame = parts_->frame;
    if (frame_limit_ != parts_->draft.limit()) {
        frame.forget();
        frame.set_quality({parts_->draft.limit()});
        frame.begin({.plan = parts_->draft.subject().plan.through({request_.scene.view, survey_size}),
                     .reference = parts_->draft.subject().reference,
                     .launch = request_.launch});
        frame_limit_ = frame.limit();
    }
    frame.advance(budget);
    if (frame.activity() == Activity::idle) {
        frame.take_statistics();
        fit_colours();
    }
}

void LivePicture::fit_colours() {
    const bool has_frame = parts_->frame.latest_statistics() && fits_to_frame();
    const std::optional<Statistics>& statistics =
        (has_frame ? parts_->frame : parts_->draft).latest_statistics();
    if (const std::optional<CountScale> stored = request_.scene.scale_in_force())
        scale_ = stored;
    else if (statistics && statistics->escaped > 0)
        scale_ = fit_count_scale(*statistics);
    // Until the new view has samples, the old picture stands in for it and keeps its colours.
    if (scale_ && statistics)
        parts_->presenter.note_scale(*scale_);
}

void LivePicture::attempt(const std::function<void()>& use) {
    try {
        use();
    } catch (const DeviceError&) {
        throw;
    } catch (const OutOfMemory& error) {
        economise(error.what());
    } catch (const std::bad_alloc&) {
        economise("the computer has no memory left");
    } catch (const std::exception& error) {
        failure_ = error.what();
        drop_draft();
    }
}

void LivePicture::economise(std::string_view reason) {
    if (activity() == Activity::antialiasing) {
        shortage_.most_samples = quality().samples / 2;
        if (shortage_.size_divisor == 1)
            shortage_.notice = fmt::format("Anti-aliasing is reduced: {}.", reason);
    } else {
        drop_draft();
        parts_ = std::make_unique<Parts>(*backend_, log_);
        shortage_.size_divisor *= image().empty() ? 1 : 2;
        shortage_.notice = image().empty() ? fmt::format("There is no picture: {}.", reason)
                                           : fmt::format("The picture is reduced to {}×{}: {}.",
                                                         image().width, image().height, reason);
    }
    shortage_.plan_retry();
    if (!image().empty())
        attempt([this] { replan(); });
}

void LivePicture::retry() {
    shortage_.begin_retry();
    if (shortage_.size_divisor > 1) {
        // The small picture is given up only if there seems to be room for the full one.
        constexpr std::size_t usual_bytes_per_pixel = 128;
        try {
            (void)backend_->allocate(usual_bytes_per_pixel * (request_.size.area() - image().area()));
        } catch (const OutOfMemory&) {
            shortage_.plan_retry();
            return;
        }
    }
    shortage_.size_divisor = 1;
    shortage_.most_samples = limits::max_samples;
    shortage_.notice.clear();
    references_.forget_refusal();
    replan();
}

Milliseconds LivePicture::cost_of_zooming_in() const {
    return Milliseconds{zooming_in_ && backend_->device().is_gpu() ? picture_ms_.value_or(0) : 0};
}

bool LivePicture::has_new_picture() const {
    const Activity now = activity();
    const bool finished = now == Activity::reference || now > Activity::antialiasing ||
                          (now == Activity::antialiasing && shown_samples() == 1);
    return !image().empty() && failure_.empty() && parts_->presenter.has_new_picture(finished);
}

void LivePicture::present(PixelSink& sink) {
    if (!image().empty())
        parts_->presenter.present(sink, request_, {request_.scene.view, image()}, shown_samples());
}

const LiveStatus& LivePicture::status() {
    const Render& draft = parts_->draft;
    status_.activity = activity();
    status_.progress = status_.activity == Activity::idle        ? 1
                       : status_.activity == Activity::reference ? references_.progress()
                       : needs_new_draft()                       ? 0
                                                                 : draft.progress_of_activity();
    if (drawn_) {
        status_.limit = draft.limit();
        status_.limit_on_trial = draft.limit_on_trial();
    }
    status_.at_work_bound = standing_.is_exact() && draft.finding() == AutoLimit::Finding::work_bound;
    const bool is_final = standing_.is_exact() && !request_.moving &&
                          status_.activity >= Activity::antialiasing &&
                          draft.finding() != AutoLimit::Finding::doubtful;
    status_.scale = is_final ? scale_ : std::nullopt;
    if (draft.latest_statistics())
        status_.statistics = *draft.latest_statistics();
    status_.samples = shown_samples();
    status_.memory_bytes = backend_->allocated_bytes();
    const std::string& cause = goal_.refusal && failure_.empty() ? goal_.refusal->reason : failure_;
    status_.notice =
        cause.empty() ? shortage_.notice : fmt::format("This view cannot be computed: {}.", cause);
    log_.collect(status_);
    return status_;
}

}  // namespace fathom
