// The image libraries reach a text behind the pixels only by decoding them, and they allocate for the whole
// image as they open it. Walking the containers takes a few lines each, and no time whatever the picture's
// size.

#include "render/io/embedded_text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <fmt/core.h>
#include <zlib.h>

#include "render/base/errors.hpp"
#include "render/base/limits.hpp"
#include "render/base/text.hpp"

namespace fathom::io {
namespace {

using namespace std::string_view_literals;
using Texts = std::vector<std::string>;

// The most chunks, segments or attributes that are looked at: those of 4 GB of pixels in libpng's small
// chunks.
constexpr int max_parts = 500'000;

enum class Order : std::uint8_t { big, little };

[[noreturn]] void refuse_as_damaged() {
    throw InputError{"the picture is damaged or cut short"};
}

// Reads a picture's structure, and keeps all the text taken from it within one limit.
class Reader {
public:
    explicit Reader(std::istream& stream) : stream_{&stream} {}

    [[nodiscard]] bool at_end() const { return stream_->peek() == std::istream::traits_type::eof(); }

    std::string bytes(std::size_t count) {
        std::string read(count, '\0');
        if (!stream_->read(read.data(), std::ssize(read)))
            refuse_as_damaged();
        return read;
    }

    std::uint32_t number(std::size_t size, Order order) {
        std::string read = bytes(size);
        if (order == Order::little)
            std::ranges::reverse(read);
        std::uint32_t value = 0;
        for (const char byte : read)
            value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    }

    // Up to a zero byte, which is skipped.
    std::string name() {
        std::array<char, 256> letters{};
        if (!stream_->getline(letters.data(), letters.size(), '\0'))
            refuse_as_damaged();
        return letters.data();
    }

    std::string text(std::size_t count) {
        spend(count);
        return bytes(count);
    }

    void spend(std::size_t count) {
        if (count > budget_)
            throw InputError{fmt::format("the picture's text is larger than the limit of {} bytes",
                                         limits::max_text_bytes)};
        budget_ -= count;
    }

    void skip(std::int64_t count) {
        // Seeking empties the stream's buffer, which costs more than reading a little.
        constexpr std::int64_t worth_seeking = 1024;
        if (count < worth_seeking)
            stream_->ignore(count);
        else
            stream_->seekg(count, std::ios::cur);
    }

    void go_to(std::int64_t position) { stream_->seekg(position); }

private:
    std::istream* stream_;
    std::size_t budget_ = limits::max_text_bytes;
};

const Bytef* zlib_bytes(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

std::string inflated(std::string_view packed, Reader& reader) {
    for (uLongf room = 1024;; room *= 4) {
        std::string text(room, '\0');
        uLongf size = room;
        const int result =
            uncompress(reinterpret_cast<Bytef*>(text.data()), &size, zlib_bytes(packed), packed.size());
        if (result == Z_OK) {
            reader.spend(size);
            text.resize(size);
            return text;
        }
        if (result != Z_BUF_ERROR)
            refuse_as_damaged();
        if (room >= limits::max_text_bytes)
            reader.spend(room + 1);
    }
}

// `body` is what follows the keyword and its zero byte.
std::string png_text(std::string_view type, std::string_view body, Reader& reader) {
    if (type == "tEXt")
        return std::string{body};
    if (body.size() < 2)
        refuse_as_damaged();
    if (type == "zTXt")
        return inflated(body.substr(1), reader);
    const bool compressed = body.front() != 0;
    body.remove_prefix(2);
    for (int name = 0; name < 2; ++name)  // the language, and the keyword in that language
        body.remove_prefix(body.find('\0') + 1);
    return compressed ? inflated(body, reader) : std::string{body};
}

Texts png_texts(Reader& reader) {
    Texts texts;
    reader.skip(4);
    for (int part = 0; part < max_parts && !reader.at_end(); ++part) {
        const std::uint32_t size = reader.number(4, Order::big);
        const std::string type = reader.bytes(4);
        if (type == "IEND")
            break;
        constexpr std::uint32_t longest_keyword = 9;  // of those wanted, with its zero byte
        const bool is_text = type == "tEXt" || type == "zTXt" || type == "iTXt";
        std::string data = reader.bytes(is_text ? std::min(size, longest_keyword) : 0);
        const std::string keyword = lower_case(data.substr(0, data.find('\0')));
        if (size <= keyword.size() ||
            (keyword != "fathom" && keyword != "comment" && keyword != "metadata")) {
            reader.skip(std::int64_t{size} - std::ssize(data) + 4);
            continue;
        }
        data += reader.text(size - data.size());
        if (reader.number(4, Order::big) !=
            crc32_z(crc32_z(0, zlib_bytes(type), 4), zlib_bytes(data), data.size()))
            refuse_as_damaged();
        std::string text = png_text(type, std::string_view{data}.substr(keyword.size() + 1), reader);
        if (keyword == "fathom")
            return {std::move(text)};
        texts.push_back(std::move(text));
    }
    return texts;
}

// A long text is spread over several comment segments, all ahead of the pixels.
Texts jpeg_texts(Reader& reader) {
    constexpr std::uint32_t marker_start = 0xff;
    constexpr std::uint32_t comment = 0xfe;
    constexpr std::uint32_t start_of_scan = 0xda;
    constexpr std::uint32_t end_of_image = 0xd9;
    std::string text;
    reader.go_to(2);
    std::uint32_t previous = 0;
    for (int part = 0; part < max_parts; ++part) {
        const std::uint32_t marker = reader.number(1, Order::big);
        if (std::exchange(previous, marker) != marker_start || marker == marker_start)
            continue;
        if (marker == start_of_scan || marker == end_of_image)
            return {text};
        const std::uint32_t size = std::max(reader.number(2, Order::big), 2U) - 2;
        if (marker == comment)
            text += reader.text(size);
        else
            reader.skip(size);
    }
    refuse_as_damaged();
}

Texts exr_texts(Reader& reader) {
    Texts texts;
    reader.skip(4);
    for (int part = 0; part < max_parts; ++part) {
        const std::string name = reader.name();
        if (name.empty())
            break;
        const bool is_string = reader.name() == "string";
        const std::uint32_t size = reader.number(4, Order::little);
        if (is_string && name == "Fathom")
            return {reader.text(size)};
        if (is_string && (name == "KallesFraktaler2+" || name == "Fraktaler3"))
            texts.push_back(reader.text(size));
        else
            reader.skip(size);
    }
    return texts;
}

Texts tiff_texts(Reader& reader, Order order) {
    constexpr std::uint32_t image_description = 270;
    reader.go_to(reader.number(4, order));
    for (std::uint32_t tags = reader.number(2, order); tags > 0; --tags) {
        const std::uint32_t tag = reader.number(2, order);
        reader.skip(2);
        const std::uint32_t size = reader.number(4, order);
        const std::uint32_t position = reader.number(4, order);
        if (tag == image_description && size > 4) {  // a shorter text stands in place of its position
            reader.go_to(position);
            return {reader.text(size)};
        }
    }
    return {};
}

struct Container {
    std::string_view magic;
    Texts (*read)(Reader&);  // starts after the first four bytes
};

constexpr std::array<Container, 5> containers{{
    {"\x89PNG", png_texts},
    {"\xff\xd8\xff", jpeg_texts},
    {"\x76\x2f\x31\x01", exr_texts},
    {"II*\0"sv, [](Reader& reader) { return tiff_texts(reader, Order::little); }},
    {"MM\0*"sv, [](Reader& reader) { return tiff_texts(reader, Order::big); }},
}};

const Container* container_of(std::string_view start) {
    const auto* found = std::ranges::find_if(
        containers, [&](const Container& known) { return start.starts_with(known.magic); });
    return found == containers.end() ? nullptr : found;
}

}  // namespace

bool is_picture(std::string_view start) {
    return container_of(start) != nullptr;
}

std::vector<std::string> embedded_texts(std::istream& picture) {
    Reader reader{picture};
    const Container* container = container_of(reader.bytes(4));
    return container != nullptr ? container->read(reader) : Texts{};
}

}  // namespace fathom::io
