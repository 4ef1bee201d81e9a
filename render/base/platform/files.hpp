#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "render/base/platform/handle.hpp"

// Whatever differs between operating systems is in this folder. Its headers name no system type, so a port
// replaces only the .cpp files.
namespace fathom::platform {

// Fathom's own folders, by the XDG rules. They need not exist yet.
[[nodiscard]] std::filesystem::path config_folder();  // preferences
[[nodiscard]] std::filesystem::path data_folder();    // what the user made, such as bookmarks
[[nodiscard]] std::filesystem::path state_folder();   // what is carried from run to run
[[nodiscard]] std::filesystem::path cache_folder();   // what can be worked out again

// A file's bytes. Throws InputError if it cannot be read or holds more than `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Opens a file, which is created if need be, to write from `offset` on. Throws std::system_error.
[[nodiscard]] Handle open_to_write(const std::filesystem::path& path, std::uint64_t offset);

// Flushes the finished file `temporary` to the disk and renames it to `path`, on the same file system.
// Throws std::system_error.
void publish_file(const std::filesystem::path& temporary, const std::filesystem::path& path);

// Leaves either the old file or all of the new one, whenever the program or the machine stops. The folder
// must exist. Throws std::system_error.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

// Keeps other holders of the same path out, in this process and in others, until it is destroyed or its
// process dies. The file is created if need be, and is used for nothing else.
class FileLock {
public:
    // Waits its turn. Throws std::system_error if the file cannot be opened.
    explicit FileLock(const std::filesystem::path& path);

    // Gives nothing if someone else holds it.
    [[nodiscard]] static std::optional<FileLock> try_lock(const std::filesystem::path& path);

private:
    explicit FileLock(Handle file) : file_{std::move(file)} {}

    Handle file_;
};

}  // namespace fathom::platform
