#include <cstring>
#include <stdexcept>

#include "render/frame/reference.hpp"

namespace fathom {
namespace {

// The two directions offer the same calls, so that `transfer` states the layout once.
class Writer {
public:
    template <class T>
    void plain(const T& value) {
        raw(std::as_bytes(std::span{&value, 1}));
    }
    void array(const SharedBytes& value) { sized(value.bytes); }
    void text(const std::string& value) { sized(std::as_bytes(std::span{value})); }
    void number(const Decimal& value) { text(value.to_string()); }

    std::vector<std::byte> bytes;

private:
    void raw(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void sized(std::span<const std::byte> more) {
        plain(more.size());
        raw(more);
    }
};

class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest_{bytes} {}

    template <class T>
    void plain(T& value) {
        std::memcpy(static_cast<void*>(&value), raw(sizeof value).data(), sizeof value);
    }
    void array(SharedBytes& value) {
        const auto bytes = sized();
        value = SharedBytes::own(std::vector<std::byte>{bytes.begin(), bytes.end()});
    }
    void text(std::string& value) {
        const auto bytes = sized();
        value.resize(bytes.size());
        std::memcpy(value.data(), bytes.data(), bytes.size());
    }
    void number(Decimal& value) {
        std::string digits;
        text(digits);
        value = Decimal::parse(digits);
    }

private:
    std::span<const std::byte> raw(std::size_t size) {
        if (size > rest_.size())
            throw std::runtime_error{"a reference orbit arrived incomplete"};
        const auto bytes = rest_.first(size);
        rest_ = rest_.subspan(size);
        return bytes;
    }
    std::span<const std::byte> sized() {
        std::size_t size = 0;
        plain(size);
        return raw(size);
    }

    std::span<const std::byte> rest_;
};

template <class Archive>
void transfer(Archive& archive, Reference& reference) {
    ReferenceRequest& request = reference.request;
    archive.text(request.formula.family);
    archive.plain(request.formula.power);
    archive.plain(request.formula.escape_radius);
    bool is_julia = request.formula.julia.has_value();
    archive.plain(is_julia);
    if (is_julia) {
        DecimalComplex constant = request.formula.julia.value_or(DecimalComplex{});
        archive.number(constant.re);
        archive.number(constant.im);
        request.formula.julia = constant;
    }
    archive.plain(request.classic);
    archive.number(request.point.re);
    archive.number(request.point.im);
    archive.plain(request.radius);
    archive.plain(request.limit);
    archive.plain(request.tolerance);
    archive.plain(request.fast_doubles);
    archive.plain(reference.facts);

    std::size_t arrays = reference.arrays.size();
    archive.plain(arrays);
    reference.arrays.resize(arrays);
    for (SharedBytes& array : reference.arrays)
        archive.array(array);
}

}  // namespace

std::vector<std::byte> to_bytes(const Reference& reference) {
    Reference copy = reference;  // cheap: the arrays are shared
    Writer writer;
    transfer(writer, copy);
    return std::move(writer.bytes);
}

std::shared_ptr<const Reference> reference_from_bytes(std::span<const std::byte> bytes) {
    Reference reference;
    Reader reader{bytes};
    transfer(reader, reference);
    return std::make_shared<const Reference>(std::move(reference));
}

}  // namespace fathom
