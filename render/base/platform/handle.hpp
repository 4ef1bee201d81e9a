#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace fathom::platform {

// Owns an open file or one end of a pipe.
class Handle {
public:
    Handle() = default;

    // Takes the result of a system call. If that failed, it throws std::system_error with `purpose`.
    Handle(int descriptor, const std::string& purpose);
    Handle(Handle&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~Handle();

    [[nodiscard]] int get() const { return descriptor_; }

    // Writes every byte, or throws std::system_error with `purpose`.
    void write(std::string_view bytes, const std::string& purpose) const;

private:
    int descriptor_ = -1;
};

// Throws std::system_error for the system call that has just failed.
[[noreturn]] void throw_last_error(const std::string& purpose);

}  // namespace fathom::platform
