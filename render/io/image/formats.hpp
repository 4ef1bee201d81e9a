#pragma once

#include <string_view>

#include "render/io/image/encoder.hpp"

// The encoders behind make_encoder, and what they share.
namespace fathom::image {

[[nodiscard]] std::unique_ptr<ImageEncoder> png_encoder(const ImageSpec& spec);
[[nodiscard]] std::unique_ptr<ImageEncoder> jpeg_encoder(const ImageSpec& spec);
[[nodiscard]] std::unique_ptr<ImageEncoder> exr_encoder(const ImageSpec& spec);
[[nodiscard]] std::unique_ptr<ImageEncoder> npy_encoder(const ImageSpec& spec);

inline void append(Bytes& to, std::span<const unsigned char> bytes) {
    to.insert(to.end(), bytes.begin(), bytes.end());
}

inline void append(Bytes& to, std::string_view text) {
    to.insert(to.end(), text.begin(), text.end());
}

// Append the lowest `size` bytes of `value`.
inline void append_big_endian(Bytes& to, std::uint64_t value, unsigned size) {
    while (size-- > 0)
        to.push_back(static_cast<unsigned char>(value >> (8 * size)));
}

inline void append_little_endian(Bytes& to, std::uint64_t value, unsigned size) {
    for (unsigned i = 0; i < size; ++i)
        to.push_back(static_cast<unsigned char>(value >> (8 * i)));
}

}  // namespace fathom::image
