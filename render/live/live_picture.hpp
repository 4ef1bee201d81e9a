#pragma once

#include "render/live/kernel_forecast.hpp"
#include "render/live/presenter.hpp"
#include "render/live/restart_policy.hpp"
#include "render/live/shortage.hpp"

namespace fathom {

// All that a LiveRenderer does, as steps for one thread at a time. Members throw DeviceError.
class LivePicture {
public:
    // `on_reference` is called from another thread when `replan` is due.
    LivePicture(Backend& backend, std::function<void()> on_reference);

    // These three queue nothing on the device.
    void set_request(const LiveRequest& request);
    void replan();
    void redo_if_shown();

    [[nodiscard]] bool has_work() const {
        return activity() > Activity::reference && activity() != Activity::idle;
    }
    void step(Milliseconds budget);

    // If `use` throws anything else, this makes do with less memory, or stops until the request changes. The
    // status then has a notice.
    void attempt(const std::function<void()>& use);

    // When to call `retry`, if memory has been short.
    [[nodiscard]] std::optional<Clock::time_point> retry_time() const { return shortage_.retry_time(); }
    void retry();

    // While the view zooms in on a GPU, what a whole picture is expected to take; otherwise nothing.
    [[nodiscard]] Milliseconds cost_of_zooming_in() const;

    [[nodiscard]] bool has_new_picture() const;
    void present(PixelSink& sink);
    [[nodiscard]] Presenter& presenter() { return parts_->presenter; }

    [[nodiscard]] const LiveStatus& status();

private:
    // Everything that holds device memory for the picture.
    struct Parts {
        Render draft;
        Presenter presenter;
        Render frame;  // see `fits_to_frame`

        Parts(Backend& backend, StageLog& log)
            : draft{backend}, presenter{backend, log, draft}, frame{backend} {}
    };

    [[nodiscard]] Extent image() const { return shortage_.image(request_.size); }
    [[nodiscard]] bool needs_new_draft() const;
    [[nodiscard]] Activity activity() const;
    [[nodiscard]] Render::Quality quality() const;
    [[nodiscard]] int shown_samples() const;
    void drop_draft();
    void economise(std::string_view reason);
    void begin_draft();
    void advance_draft(Milliseconds budget);
    void review_draft(void (Render::*how)());
    [[nodiscard]] bool fits_to_frame() const;
    [[nodiscard]] bool frame_is_due() const;
    void advance_frame(Milliseconds budget);
    void fit_colours();

    Backend* backend_;
    StageLog log_;
    ReferencePlanner references_;
    KernelForecast kernels_;
    std::unique_ptr<Parts> parts_;
    Shortage shortage_;

    LiveRequest request_;
    bool zooming_in_ = false;
    bool redo_ = false;
    std::string failure_;
    Goal goal_;
    LiveStatus status_;

    std::optional<Goal> drawn_;  // what the draft was begun for
    Standing standing_;
    double spent_ms_ = 0;
    std::optional<double> picture_ms_;  // what a whole picture is expected to take
    Clock::time_point statistics_due_;

    bool after_jump_ = true;                   // the view has not moved since it was opened
    std::optional<std::int64_t> frame_limit_;  // if the frame has been begun
    std::optional<CountScale> scale_;
};

}  // namespace fathom
