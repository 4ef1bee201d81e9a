#pragma once

#include <map>
#include <optional>

#include "render/base/platform/files.hpp"
#include "render/io/stored/stored_file.hpp"

namespace fathom {

// Named values that are kept from run to run, in settings.toml. Keys and values are any text. Nothing here
// throws: a preference that cannot be read or saved costs a warning.
class Preferences {
public:
    explicit Preferences(Warn warn, const std::filesystem::path& folder = platform::config_folder());

    // The file can be edited, so check a value before trusting it.
    [[nodiscard]] std::optional<std::string> get(std::string_view key) const;

    // `otherwise` unless the value is a number within the bounds.
    [[nodiscard]] double number(std::string_view key, double otherwise, double low, double high) const;

    // Saves at once, and keeps what other Preferences, in any process, have saved meanwhile.
    void set(std::string_view key, std::string_view value);

private:
    void parse(std::string_view text);
    [[nodiscard]] std::string compose() const;

    Warn warn_;
    StoredFile file_;
    std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace fathom
