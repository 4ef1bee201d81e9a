#include "render/base/platform/system.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include <semaphore.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace fathom::platform {
namespace {

// A signal handler may do next to nothing, so it only wakes a thread that makes the stop request.
sem_t interrupted;
std::atomic<int> caught_signal;

void on_interrupt(int signal) {
    caught_signal = signal;
    ::sem_post(&interrupted);
}

void relay_interrupt(std::stop_source source) {
    while (::sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
    std::this_thread::sleep_for(std::chrono::seconds{10});
    std::raise(caught_signal);
}

std::stop_token install_interrupt_handler() {
    const std::stop_source source;
    ::sem_init(&interrupted, 0, 0);
    std::thread{relay_interrupt, source}.detach();
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    return source.get_token();
}

std::size_t page_size() {
    return ::sysconf(_SC_PAGESIZE);
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0')
        return std::nullopt;
    return value;
}

std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::optional<int> terminal_columns(std::FILE* stream) {
    winsize size{};
    if (::ioctl(::fileno(stream), TIOCGWINSZ, &size) != 0)
        return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : 80;
}

std::string processor_name() {
    std::ifstream info{"/proc/cpuinfo"};
    for (std::string line; std::getline(info, line);) {
        if (const auto colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2);
    }
    return "CPU";
}

std::size_t physical_memory() {
    std::size_t bytes = ::sysconf(_SC_PHYS_PAGES) * page_size();
    if (rlimit cap{}; ::getrlimit(RLIMIT_AS, &cap) == 0)
        bytes = std::min<std::size_t>(bytes, cap.rlim_cur);
    // A container's cap. Without one the file is missing or says "max".
    if (std::size_t cap = 0; std::ifstream{"/sys/fs/cgroup/memory.max"} >> cap)
        bytes = std::min(bytes, cap);
    return bytes;
}

std::size_t resident_memory() {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream{"/proc/self/statm"} >> mapped_pages >> resident_pages;
    return resident_pages * page_size();
}

std::stop_token catch_interrupts() {
    static const std::stop_token token = install_interrupt_handler();
    return token;
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace fathom::platform
