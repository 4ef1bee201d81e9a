#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace fathom {

// Tells the user of a problem that the program has got round.
using Warn = std::function<void(std::string_view)>;

// A file that Fathom keeps for itself, and that several running copies may share. Nothing is ever written
// over what could not be read: a damaged file is renamed, and one from a later release is left alone.
class StoredFile {
public:
    // Takes the file's text. It throws NewerVersion, or InputError if the text is damaged.
    using Parse = std::function<void(std::string_view)>;

    StoredFile(std::filesystem::path path, Warn warn) : path_{std::move(path)}, warn_{std::move(warn)} {}

    // Parses the file if there is one. Whatever goes wrong becomes a warning.
    void read(const Parse& parse) const;

    // Parses the file and replaces it with what `compose` then gives, while other copies wait. Throws
    // NewerVersion, InputError if it cannot be read, or std::system_error.
    void update(const Parse& parse, const std::function<std::string()>& compose) const;

private:
    [[nodiscard]] std::string damage(const Parse& parse) const;
    void parse_or_set_aside(const Parse& parse) const;

    std::filesystem::path path_;
    Warn warn_;
};

}  // namespace fathom
