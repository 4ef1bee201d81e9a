#pragma once

#include <functional>
#include <future>
#include <list>
#include <stop_token>
#include <string>
#include <thread>

#include "app/explorer/messages.hpp"

namespace fathom {

// Runs slow work, such as reading a file, away from the window's thread.
class Errands {
public:
    // What is to be done with the result, back on the window's thread.
    using Sequel = std::function<void()>;
    using Work = std::function<Sequel(const std::stop_token&)>;

    // Both must outlive this. Destroying it asks the work under way to stop, and waits for it.
    Errands(Messages& messages, const std::function<void()>& wake) : messages_{messages}, wake_{wake} {}

    // A failure of the work or its sequel is shown as a message, after `context`.
    void start(std::string context, Work work);

    // Runs the sequels of what has finished.
    void poll();

    [[nodiscard]] bool busy() const { return !running_.empty(); }

private:
    struct Errand {
        std::string context;
        std::future<Sequel> result;
        std::jthread thread;
    };

    Messages& messages_;
    const std::function<void()>& wake_;
    std::list<Errand> running_;
};

}  // namespace fathom
