#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/io/text/fields.hpp"
#include "render/io/text/strings.hpp"

namespace fathom::io {

// One "name { key=value ... }" of a Fractint or Ultra Fractal file. It points into the file's text.
struct Entry {
    std::string_view name;
    int line = 0;
    std::vector<Line> body;  // without comments
    bool closed = false;

    // Its keys in order. A word without "=" is a key with no value.
    [[nodiscard]] std::vector<Field> fields() const;
};

// A file's entries, apart from comment blocks and formula definitions. With a `name`, just the first that has
// it, in any letter case; if there is none, the InputError lists the names.
[[nodiscard]] std::vector<Entry> read_entries(std::string_view text, std::string_view name);

}  // namespace fathom::io
