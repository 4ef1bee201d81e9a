#include "tests/support/temporary_folder.hpp"

#include <random>

#include "render/base/platform/files.hpp"

namespace fathom::test {
namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::random_device random;
    while (path_.empty() || !fs::create_directory(path_))
        path_ = fs::temp_directory_path() / ("fathom-test-" + std::to_string(random()));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void TemporaryFolder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    platform::write_file_atomically(path_ / name, bytes);
}

std::string TemporaryFolder::read(const fs::path& name) const {
    return platform::read_file(path_ / name, std::size_t{1} << 30U);
}

}  // namespace fathom::test
