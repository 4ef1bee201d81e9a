#include "app/cli/image_options.hpp"
#include "app/cli/scene_options.hpp"
#include "app/commands/commands.hpp"
#include "app/explorer/explorer.hpp"
#include "render/base/platform/system.hpp"

namespace fathom {
namespace {

class Explore : public Command {
public:
    void declare(Options& options) override {
        scene_.declare(options);
        image_.samples = LiveRequest{}.samples;
        image_.declare(options);
        device_.declare(options);
    }

    void run(Console& console) override {
        const ExplorerOptions options{
            .scene = scene_.load(console, image_.size),
            .scene_was_given = scene_.gives_view(),
            .window_size = image_.size_given ? std::optional{image_.size} : std::nullopt,
            .samples = image_.samples,
            .device = device_,
        };
        const std::stop_token interrupted = platform::catch_interrupts();
        Explorer{options}.run(interrupted);
    }

private:
    SceneOptions scene_;
    ImageOptions image_;
    DeviceOptions device_;
};

}  // namespace

CommandEntry explore_command() {
    return command_entry<Explore>("explore", "open the explorer; this is the default");
}

}  // namespace fathom
