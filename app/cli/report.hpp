#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fathom {

// A result, as a tree of values that prints as JSON or as text for people. An object keeps its keys in order.
//
//     Report report;
//     report.set("period", 3).set("rows", rows);  // rows is a std::vector<Report>
class Report {
public:
    Report() = default;  // an empty object
    Report(std::nullptr_t) : value_{nullptr} {}
    Report(bool value) : value_{value} {}
    template <std::integral Integer>
    Report(Integer value) : value_{static_cast<std::int64_t>(value)} {}
    Report(double value) : value_{value} {}
    Report(const char* value) : value_{std::string{value}} {}
    Report(std::string_view value) : value_{std::string{value}} {}
    Report(std::string value) : value_{std::move(value)} {}
    template <class Item>
    Report(const std::vector<Item>& items) : value_{List{items.begin(), items.end()}} {}

    // Adds a key to an object, or replaces its value.
    Report& set(std::string_view key, Report value);

    [[nodiscard]] std::string to_json() const;

    // A line for each key, and a table for a list of objects.
    [[nodiscard]] std::string to_text() const;

private:
    friend struct JsonWriter;
    friend struct TextWriter;

    struct Object {
        std::vector<std::string> keys;
        std::vector<Report> values;
    };
    using List = std::vector<Report>;

    std::variant<Object, List, std::nullptr_t, bool, std::int64_t, double, std::string> value_;
};

}  // namespace fathom
