// A restart marker resets all that one block of a JPEG inherits from those before. So libjpeg encodes each
// strip as a picture of its own, with the standard Huffman tables, and the scans are joined by such markers.

#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/core.h>
#include <jpeglib.h>

#include "render/base/errors.hpp"
#include "render/io/image/formats.hpp"

namespace fathom::image {
namespace {

constexpr unsigned char marker = 0xff;
constexpr unsigned char start_of_frame = 0xc0;
constexpr unsigned char start_of_scan = 0xda;
constexpr unsigned restart_markers = 8;  // they are numbered in a cycle

[[noreturn]] void throw_jpeg_error(j_common_ptr info) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    info->err->format_message(info, message.data());
    throw std::runtime_error{fmt::format("libjpeg: {}", message.data())};
}

// One complete JPEG file, with one restart interval and no colour subsampling, which would smear filaments.
Bytes compress(const unsigned char* rgba, Extent size, int quality) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct info{};
    info.err = jpeg_std_error(&errors);
    errors.error_exit = throw_jpeg_error;
    jpeg_create_compress(&info);
    const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> destroyer{
        &info, jpeg_destroy_compress};

    // libjpeg-turbo's own bound for the worst case, so that the library never allocates another buffer.
    Bytes file(static_cast<std::size_t>(Extent{size.width + DCTSIZE, size.height + DCTSIZE}.area()) * 6 +
               2048);
    unsigned char* buffer = file.data();
    unsigned long length = file.size();
    jpeg_mem_dest(&info, &buffer, &length);

    info.image_width = static_cast<JDIMENSION>(size.width);
    info.image_height = static_cast<JDIMENSION>(size.height);
    info.input_components = 4;
    info.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, quality, TRUE);
    info.comp_info[0].h_samp_factor = 1;
    info.comp_info[0].v_samp_factor = 1;
    info.restart_in_rows = (size.height + DCTSIZE - 1) / DCTSIZE;

    jpeg_start_compress(&info, TRUE);
    Bytes row(4 * static_cast<std::size_t>(size.width));
    for (int y = 0; y < size.height; ++y) {
        std::copy_n(rgba + 4 * size.index(0, y), row.size(), row.begin());
        JSAMPROW start = row.data();
        jpeg_write_scanlines(&info, &start, 1);
    }
    jpeg_finish_compress(&info);
    return {buffer, buffer + length};
}

std::size_t end_of_segment(const Bytes& file, std::size_t start) {
    return start + 2 + file.at(start + 2) * std::size_t{256} + file.at(start + 3);
}

std::size_t find_segment(const Bytes& file, unsigned char type) {
    std::size_t at = 2;
    while (file.at(at + 1) != type)
        at = end_of_segment(file, at);
    return at;
}

void append_segment(Bytes& file, unsigned char type, std::string_view data) {
    append(file, Bytes{marker, type});
    append_big_endian(file, data.size() + 2, 2);
    append(file, data);
}

// A big-endian TIFF directory that points to an Exif directory, whose one entry is ColorSpace = sRGB.
constexpr std::string_view exif_srgb{"Exif\0\0MM\0\x2a\0\0\0\x08"
                                     "\0\x01\x87\x69\0\x04\0\0\0\x01\0\0\0\x1a\0\0\0\0"
                                     "\0\x01\xa0\x01\0\x03\0\0\0\x01\0\x01\0\0\0\0\0\0",
                                     50};

class JpegEncoder final : public ImageEncoder {
public:
    explicit JpegEncoder(const ImageSpec& spec) : ImageEncoder{spec, usual_strip_rows(spec.size, DCTSIZE)} {}

    [[nodiscard]] Planes planes() const override { return {.srgb8 = true}; }

    // The header of a blank first strip, with the whole image's height and the scene added.
    [[nodiscard]] Bytes header(std::span<const StripSummary> /*strips*/) const override {
        const Raster blank{0, region_of(0).extent, planes()};
        Bytes model = compress(blank.srgb8.data(), blank.extent, spec().encoding.quality);
        model.resize(end_of_segment(model, find_segment(model, start_of_scan)));
        const std::size_t height_at = find_segment(model, start_of_frame) + 5;
        model[height_at] = static_cast<unsigned char>(spec().size.height / 256);
        model[height_at + 1] = static_cast<unsigned char>(spec().size.height % 256);

        const std::size_t after_jfif = end_of_segment(model, 2);
        Bytes file;
        append(file, std::span{model}.first(after_jfif));
        append_segment(file, JPEG_APP0 + 1, exif_srgb);
        constexpr std::size_t longest_comment = 65533;
        const std::string_view text = spec().scene_text;
        for (std::size_t at = 0; at < text.size(); at += longest_comment)
            append_segment(file, JPEG_COM, text.substr(at, longest_comment));
        append(file, std::span{model}.subspan(after_jfif));
        return file;
    }

    [[nodiscard]] EncodedStrip encode(const Raster& raster, int strip) const override {
        const Region region = region_of(strip);
        const Bytes file =
            compress(&raster.srgb8[4 * raster.start_of(region.top)], region.extent, spec().encoding.quality);
        const std::size_t scan = end_of_segment(file, find_segment(file, start_of_scan));
        EncodedStrip encoded;
        append(encoded.bytes, std::span{file}.subspan(scan));
        if (strip + 1 < strip_count())  // the end-of-image marker becomes a restart marker
            encoded.bytes.back() =
                static_cast<unsigned char>(JPEG_RST0 + static_cast<unsigned>(strip) % restart_markers);
        return encoded;
    }
};

}  // namespace

std::unique_ptr<ImageEncoder> jpeg_encoder(const ImageSpec& spec) {
    if (std::max(spec.size.width, spec.size.height) > JPEG_MAX_DIMENSION)
        throw InputError{
            fmt::format("a JPEG can have at most {} pixels a side, not {}x{}; a PNG can have more",
                        JPEG_MAX_DIMENSION, spec.size.width, spec.size.height)};
    if (spec.encoding.quality < 1 || spec.encoding.quality > 100)
        throw InputError{"a JPEG's quality must be from 1 to 100"};
    return std::make_unique<JpegEncoder>(spec);
}

}  // namespace fathom::image
