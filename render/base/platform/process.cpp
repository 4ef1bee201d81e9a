#include "render/base/platform/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "render/base/platform/system.hpp"

namespace fathom::platform {
namespace {

// A file in memory, which the child appends to while we read from any offset.
Handle collector(const std::string& purpose) {
    Handle file{::memfd_create("fathom-child", MFD_CLOEXEC), purpose};
    ::fcntl(file.get(), F_SETFL, O_APPEND);
    return file;
}

std::string collected(const Handle& file) {
    std::string text;
    std::array<char, 1U << 14U> block{};
    for (ssize_t count = 0; (count = ::pread(file.get(), block.data(), block.size(), std::ssize(text))) > 0;)
        text.append(block.data(), count);
    return text;
}

// `streams` become the child's input, output and errors.
pid_t spawn(std::vector<std::string>& arguments, const std::array<int, 3>& streams, Interrupts interrupts) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (int target = 0; target < std::ssize(streams); ++target)
        ::posix_spawn_file_actions_adddup2(&actions, streams[target], target);

    // Signals that we ignore would otherwise stay ignored in the child.
    sigset_t restored;
    ::sigemptyset(&restored);
    for (const int signal : {SIGINT, SIGPIPE, SIGXFSZ})
        ::sigaddset(&restored, signal);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &restored);
    ::posix_spawnattr_setflags(&attributes, interrupts == Interrupts::shared
                                                ? POSIX_SPAWN_SETSIGDEF
                                                : POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    pid_t id = 0;
    const int error = ::posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::system_error{error, std::generic_category(), "cannot start " + arguments[0]};
    return id;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    std::istringstream folders{environment_variable("PATH").value_or("")};
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path candidate = std::filesystem::path{folder} / name;
        if (::access(candidate.c_str(), X_OK) == 0 && !std::filesystem::is_directory(candidate))
            return candidate;
    }
    return std::nullopt;
}

Process::Process(std::vector<std::string> arguments, Interrupts interrupts,
                 const std::filesystem::path& working_folder)
    : name_{arguments.at(0)} {
    survive_failed_writes();
    const std::string purpose = "cannot start " + name_;
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw_last_error(purpose);
    const Handle child_input{ends[0], purpose};
    input_ = {ends[1], purpose};
    // The default of 64 KiB takes a hundred context switches to pass one video frame. A refusal is harmless.
    ::fcntl(input_.get(), F_SETPIPE_SZ, 1U << 20U);
    output_ = collector(purpose);
    errors_ = collector(purpose);
    // posix_spawn can change the folder only from glibc 2.29 on, and the conda build runs on older ones.
    if (!working_folder.empty())
        arguments.insert(arguments.begin(), {"env", "--chdir=" + working_folder.string()});
    id_ = spawn(arguments, {child_input.get(), output_.get(), errors_.get()}, interrupts);
}

Process::~Process() {
    kill();
    reap(0);
}

void Process::write(std::string_view bytes) {
    input_.write(bytes, "cannot write to " + name_);
}

std::optional<int> Process::poll() {
    reap(WNOHANG);
    return status_;
}

int Process::wait() {
    input_ = {};
    reap(0);
    return status_.value_or(EXIT_FAILURE);
}

void Process::interrupt() {
    send(SIGINT);
}

void Process::terminate() {
    send(SIGTERM);
}

void Process::kill() {
    send(SIGKILL);
}

std::string Process::output() const {
    return collected(output_);
}

std::string Process::errors() const {
    return collected(errors_);
}

void Process::reap(int wait_options) {
    while (!status_) {
        int how = 0;
        const pid_t ended = ::waitpid(id_, &how, wait_options);
        if (ended == 0)
            return;
        if (ended == id_)
            status_ = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
        else if (errno != EINTR)
            status_ = EXIT_FAILURE;
    }
}

void Process::send(int signal) {
    // Once it has been reaped, its id may belong to another process.
    if (!poll())
        ::kill(id_, signal);
}

}  // namespace fathom::platform
