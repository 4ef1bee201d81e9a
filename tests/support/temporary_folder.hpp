#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fathom::test {

// A new, empty folder, which is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path_ / name;
    }

    // Creates the file, and any folders that its name has.
    void write(const std::filesystem::path& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace fathom::test
