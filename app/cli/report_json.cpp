// Kept apart from the rest of Report because nlohmann/json is slow to compile.

#include <nlohmann/json.hpp>

#include "app/cli/report.hpp"

namespace fathom {

struct JsonWriter {
    using Json = nlohmann::ordered_json;

    Json operator()(const Report& report) const { return std::visit(*this, report.value_); }
    Json operator()(const auto& scalar) const { return scalar; }

    Json operator()(const Report::Object& object) const {
        Json json = Json::object();
        for (std::size_t index = 0; index < object.keys.size(); ++index)
            json[object.keys[index]] = (*this)(object.values[index]);
        return json;
    }

    Json operator()(const Report::List& list) const {
        Json json = Json::array();
        for (const Report& item : list)
            json.push_back((*this)(item));
        return json;
    }
};

std::string Report::to_json() const {
    // A file name need not be UTF-8, but JSON must be.
    return JsonWriter{}(*this).dump(2, ' ', false, JsonWriter::Json::error_handler_t::replace) + '\n';
}

}  // namespace fathom
