#pragma once

#include <memory>

#include "app/model/workspace.hpp"
#include "render/gl/screen_quad.hpp"
#include "render/gl/texture_sink.hpp"

namespace fathom {

// Carries the workspace's request to a back end, and the picture from there to the framebuffer. It keeps the
// workspace's status and hardware up to date, and moves to the CPU if the GPU fails.
class Viewport {
public:
    // OpenGL's context must be current. `wake` is called from another thread when there is more to show.
    Viewport(Workspace& workspace, const BackendChoice& choice, std::function<void()> wake);
    ~Viewport();

    // When rendering continuously, sets the device to work while the window reads its input.
    void begin_frame();

    // Returns whether the request had changed. Nothing is computed for a window that cannot be seen.
    bool request(bool visible);

    // Draws the best picture that there is, then calls `finish` while the device is still kept free. Returns
    // whether the picture is a new one. The framebuffer of a minimised window is empty.
    bool draw(Extent framebuffer, const std::function<void(LiveHold&)>& finish);

    // Of the whole frame, after one that had a new picture.
    void note_frame_time(Milliseconds time);

    [[nodiscard]] Extent picture_size() const { return picture_.size(); }
    [[nodiscard]] Bitmap snapshot(Extent size) const;

private:
    void adopt(std::unique_ptr<Backend> backend, const std::string& note);
    void fall_back(const std::string& reason);
    [[nodiscard]] Milliseconds patience() const;
    bool present(LiveHold& hold);

    Workspace& workspace_;
    int threads_;
    std::function<void()> wake_;
    gl::ScreenQuad quad_;
    gl::Texture picture_;
    LiveRequest requested_;
    Milliseconds waited_{};         // by the last frame, for the device
    Milliseconds rest_of_frame_{};  // a running mean

    std::unique_ptr<Backend> backend_;
    std::unique_ptr<gl::TextureSink> sink_;
    std::unique_ptr<LiveRenderer> live_;
};

}  // namespace fathom
