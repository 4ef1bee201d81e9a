#include "render/base/platform/files.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "render/base/errors.hpp"
#include "render/base/platform/system.hpp"
#include "render/base/text.hpp"

namespace fathom::platform {
namespace fs = std::filesystem;
namespace {

std::string attempt(std::string_view verb, const fs::path& path) {
    return fmt::format("cannot {} '{}'", verb, excerpt(path.native(), 200));
}

Handle open_file(const fs::path& path, int flags, const std::string& purpose) {
    constexpr mode_t read_and_write = 0666;  // less the user's umask
    return {::open(path.c_str(), flags | O_CLOEXEC, read_and_write), purpose};
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    // The XDG rules say that a relative path is to be ignored.
    if (const fs::path chosen = environment_variable(variable).value_or(""); chosen.is_absolute())
        return chosen / "fathom";
    return fs::path{environment_variable("HOME").value_or(".")} / under_home / "fathom";
}

std::string read_up_to(const Handle& file, std::size_t count, const std::string& purpose) {
    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (bytes.size() < count) {
        const ssize_t received = ::read(file.get(), block.data(), block.size());
        if (received == 0)
            break;
        if (received > 0)
            bytes.append(block.data(), received);
        else if (errno != EINTR)
            throw_last_error(purpose);
    }
    return bytes;
}

// False if it is taken and `operation` says not to wait.
bool take_lock(const Handle& file, int operation, const std::string& purpose) {
    while (::flock(file.get(), operation) != 0) {
        if (errno == EWOULDBLOCK)
            return false;
        if (errno != EINTR)
            throw_last_error(purpose);
    }
    return true;
}

}  // namespace

fs::path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

fs::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

fs::path cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

std::string read_file(const fs::path& path, std::size_t max_bytes) try {
    const std::string purpose = attempt("read", path);
    const Handle file = open_file(path, O_RDONLY, purpose);
    // A pipe has no size to ask for, so what arrives is counted too.
    if (!fs::is_regular_file(path) || fs::file_size(path) <= max_bytes)
        if (std::string bytes = read_up_to(file, max_bytes + 1, purpose); bytes.size() <= max_bytes)
            return bytes;
    throw InputError{fmt::format("{}: it is larger than the limit of {} bytes", purpose, max_bytes)};
} catch (const std::system_error& error) {
    throw InputError{error.what()};
}

Handle open_to_write(const fs::path& path, std::uint64_t offset) {
    const std::string purpose = attempt("write", path);
    Handle file = open_file(path, O_WRONLY | O_CREAT | O_NOFOLLOW, purpose);
    if (::lseek(file.get(), static_cast<off_t>(offset), SEEK_SET) < 0)
        throw_last_error(purpose);
    return file;
}

void publish_file(const fs::path& temporary, const fs::path& path) {
    const std::string purpose = attempt("write", path);
    if (::fsync(open_file(temporary, O_RDONLY, purpose).get()) != 0 ||
        ::rename(temporary.c_str(), path.c_str()) != 0)
        throw_last_error(purpose);
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    static std::atomic<int> serial;
    // Writing beside a link's target keeps the link, which people use to share their settings.
    const fs::path target = fs::is_symlink(path) ? fs::weakly_canonical(path) : path;
    const fs::path temporary = target.parent_path() / fmt::format(".fathom-{}-{}.tmp", ::getpid(), serial++);
    try {
        const std::string purpose = attempt("write", path);
        open_file(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, purpose).write(bytes, purpose);
        publish_file(temporary, target);
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
}

FileLock::FileLock(const fs::path& path) : file_{open_file(path, O_RDWR | O_CREAT, attempt("lock", path))} {
    take_lock(file_, LOCK_EX, attempt("lock", path));
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path) {
    const std::string purpose = attempt("lock", path);
    Handle file = open_file(path, O_RDWR | O_CREAT, purpose);
    if (!take_lock(file, LOCK_EX | LOCK_NB, purpose))
        return std::nullopt;
    return FileLock{std::move(file)};
}

}  // namespace fathom::platform
