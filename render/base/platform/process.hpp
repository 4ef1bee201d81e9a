#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/base/platform/handle.hpp"

namespace fathom::platform {

// Where a program of that name is on the search path.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

// Whether Ctrl-C in the terminal reaches a child as well as this process.
enum class Interrupts : std::uint8_t { shared, parent_only };

// Another program, started without a shell. Its input is a pipe. Its output and errors are collected without
// bound, so it never stalls on them. If it still runs when this is destroyed, it is killed.
class Process {
public:
    // The first argument is the program: a path, or a name on the search path. Throws std::system_error.
    explicit Process(std::vector<std::string> arguments, Interrupts interrupts = Interrupts::shared,
                     const std::filesystem::path& working_folder = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // Waits while the pipe is full. Throws std::system_error if the program has stopped reading.
    void write(std::string_view bytes);

    // The exit status if it has ended: 128 plus the signal's number if that ended it.
    [[nodiscard]] std::optional<int> poll();

    // Closes its input, and waits for the exit status.
    int wait();

    void interrupt();  // as Ctrl-C does
    void terminate();  // asks it to end
    void kill();       // gives it no say

    // What it has printed so far.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

    [[nodiscard]] int id() const { return id_; }

private:
    void reap(int wait_options);
    void send(int signal);

    std::string name_;
    Handle input_;
    Handle output_;
    Handle errors_;
    int id_ = 0;
    std::optional<int> status_;
};

}  // namespace fathom::platform
