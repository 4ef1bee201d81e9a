#include "render/base/platform/handle.hpp"

#include <cerrno>
#include <system_error>

#include <unistd.h>

namespace fathom::platform {

Handle::Handle(int descriptor, const std::string& purpose) : descriptor_{descriptor} {
    if (descriptor < 0)
        throw_last_error(purpose);
}

Handle::~Handle() {
    if (descriptor_ >= 0)
        ::close(descriptor_);
}

void Handle::write(std::string_view bytes, const std::string& purpose) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(written);
        else if (errno != EINTR)
            throw_last_error(purpose);
    }
}

void throw_last_error(const std::string& purpose) {
    throw std::system_error{errno, std::generic_category(), purpose};
}

}  // namespace fathom::platform
