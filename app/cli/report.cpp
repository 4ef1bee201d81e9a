#include "app/cli/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "render/base/text.hpp"

namespace fathom {
namespace {

using Row = std::vector<std::string>;

std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            text += fmt::format("{:<{}}  ", row[column], widths[column]);
        text += row.empty() ? "" : row.back();
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace

// Each call operator gives a value on one line.
struct TextWriter {
    std::string operator()(const Report& report) const { return std::visit(*this, report.value_); }
    std::string operator()(std::nullptr_t) const { return "-"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(const std::string& value) const { return excerpt(value, value.size()); }

    // Short values are shown whole, since they were chosen; long ones were measured.
    std::string operator()(double value) const {
        const std::string exact = fmt::format("{}", value);
        return exact.size() <= 8 ? exact : fmt::format("{:.7g}", value);
    }

    std::string operator()(const Report::List& list) const {
        Row items;
        for (const Report& item : list)
            items.push_back((*this)(item));
        return joined(items, ", ");
    }

    std::string operator()(const Report::Object& object) const {
        Row items;
        for (std::size_t index = 0; index < object.keys.size(); ++index)
            items.push_back(object.keys[index] + " " + (*this)(object.values[index]));
        return joined(items, ", ");
    }

    static bool is_table(const Report& report) {
        const auto* list = std::get_if<Report::List>(&report.value_);
        return list != nullptr && !list->empty() && std::ranges::all_of(*list, [](const Report& item) {
                   return std::holds_alternative<Report::Object>(item.value_);
               });
    }

    [[nodiscard]] std::string table(const Report& report) const {
        std::vector<Row> rows(1);
        for (const Report& item : std::get<Report::List>(report.value_)) {
            const auto& object = std::get<Report::Object>(item.value_);
            Row row;
            for (std::size_t index = 0; index < object.keys.size(); ++index) {
                Row& header = rows.front();
                const std::size_t column = std::ranges::find(header, object.keys[index]) - header.begin();
                if (column == header.size())
                    header.push_back(object.keys[index]);
                row.resize(header.size());
                row[column] = (*this)(object.values[index]);
            }
            rows.push_back(std::move(row));
        }
        return aligned(rows);
    }

    [[nodiscard]] std::string page(const Report::Object& object) const {
        std::vector<Row> lines;
        std::vector<std::string> blocks;
        for (std::size_t index = 0; index < object.keys.size(); ++index) {
            if (is_table(object.values[index]))
                blocks.push_back(table(object.values[index]));
            else if (std::string value = (*this)(object.values[index]); !value.empty())
                lines.push_back({object.keys[index], std::move(value)});
        }
        if (!lines.empty())
            blocks.insert(blocks.begin(), aligned(lines));
        return joined(blocks, "\n");
    }
};

Report& Report::set(std::string_view key, Report value) {
    auto& [keys, values] = std::get<Object>(value_);
    if (const auto found = std::ranges::find(keys, key); found != keys.end()) {
        values[found - keys.begin()] = std::move(value);
    } else {
        keys.emplace_back(key);
        values.push_back(std::move(value));
    }
    return *this;
}

std::string Report::to_text() const {
    const TextWriter write;
    if (const auto* object = std::get_if<Object>(&value_))
        return write.page(*object);
    return TextWriter::is_table(*this) ? write.table(*this) : write(*this) + '\n';
}

}  // namespace fathom
