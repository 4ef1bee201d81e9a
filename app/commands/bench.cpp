#include "app/bench/instruments.hpp"
#include "app/bench/video.hpp"
#include "app/bench/window_options.hpp"
#include "app/cli/image_options.hpp"
#include "app/cli/scene_options.hpp"
#include "app/commands/commands.hpp"
#include "render/base/errors.hpp"

namespace fathom {
namespace {

class Bench : public Command {
public:
    void declare(Options& options) override {
        window_.declare(options);
        video_.declare(options);
        instruments_.declare(options);
        scene_.declare_without_file(options);
        image_.declare(options);
        device_.declare(options);
    }

    void run(Console& console) override {
        if (video_.wanted()) {
            video_.run(scene_, window_.seconds(), image_, device_, console);
            return;
        }
        if (instruments_.wanted()) {
            instruments_.run({}, scene_, image_, device_, console);
            return;
        }
        if (!window_.wanted())
            throw InputError{"say what to measure: --flight FILE or --window FILE"};
        window_.run(scene_, image_.size, device_, console);
    }

private:
    WindowBenchOptions window_;
    VideoBenchOptions video_;
    InstrumentBenchOptions instruments_;
    SceneOptions scene_;
    ImageOptions image_;
    DeviceOptions device_;
};

}  // namespace

CommandEntry bench_command() {
    return command_entry<Bench>("bench", "measure how fast this machine is");
}

}  // namespace fathom
