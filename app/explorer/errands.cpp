#include "app/explorer/errands.hpp"

namespace fathom {

void Errands::start(std::string context, Work work) {
    std::packaged_task<Sequel(const std::stop_token&)> task{std::move(work)};
    std::future<Sequel> result = task.get_future();
    std::jthread thread{[task = std::move(task), wake = wake_](const std::stop_token& stop) mutable {
        task(stop);
        wake();
    }};
    running_.push_back({std::move(context), std::move(result), std::move(thread)});
}

void Errands::poll() {
    running_.remove_if([this](Errand& errand) {
        if (errand.result.wait_for(std::chrono::seconds{0}) != std::future_status::ready)
            return false;
        messages_.attempt([&] { errand.result.get()(); }, errand.context);
        return true;
    });
}

}  // namespace fathom
