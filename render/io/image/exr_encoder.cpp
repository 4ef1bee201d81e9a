// OpenEXR with linear colour and the raw channels of Kalles Fraktaler, which zoomasm reads too. A strip is
// one of the format's own chunks: the library writes it as a file of just those rows, and the chunk is cut
// out.

#include <array>
#include <limits>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIntAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include "render/io/image/formats.hpp"

namespace fathom::image {
namespace {

// ZIPS compression has chunks of one row. ZIP's sixteen would take a poster's encoders most of a gigabyte.
constexpr int chunk_rows = 1;
constexpr int count_bias = 1024;
constexpr unsigned offset_bytes = 8;

struct Pixel {
    Imath::half red, green, blue;
    std::uint32_t count_low = ~0U;  // all ones: did not escape
    std::uint32_t count_high = ~0U;
    float fraction = 0;
    float angle = 0;
    float distance_x = 0;
    float distance_y = 0;
};

struct Channel {
    const char* name;
    Imf::PixelType type;
    const void* first;
};

class ExrEncoder final : public ImageEncoder {
public:
    explicit ExrEncoder(const ImageSpec& spec) : ImageEncoder{spec, chunk_rows} {}

    [[nodiscard]] Planes planes() const override {
        return {.linear = true, .samples = true, .details = true};
    }

    [[nodiscard]] Bytes header(std::span<const StripSummary> strips) const override {
        Imf::Header header = layout({0, 0, spec().size});
        Imf::addChromaticities(header, Imf::Chromaticities{});  // those of sRGB
        header.insert("IterationsBias", Imf::IntAttribute{count_bias});
        if (spec().limit < std::numeric_limits<int>::max())
            header.insert("Iterations", Imf::IntAttribute{static_cast<int>(spec().limit)});
        else
            header.insert("Iterations", Imf::StringAttribute{std::to_string(spec().limit)});
        if (!spec().scene_text.empty())
            header.insert("Fathom", Imf::StringAttribute{spec().scene_text});

        // A file with no rows written ends in the table of its chunks' offsets, all zero.
        Imf::StdOSStream stream;
        {
            const Imf::OutputFile empty{stream, header, 0};
        }
        Bytes file;
        append(file, stream.str());
        if (strips.empty())
            return file;
        std::uint64_t offset = file.size();
        file.resize(file.size() - offset_bytes * strips.size());
        for (const StripSummary& strip : strips) {
            append_little_endian(file, offset, offset_bytes);
            offset += strip.size;
        }
        return file;
    }

    [[nodiscard]] EncodedStrip encode(const Raster& raster, int strip) const override {
        const Region region = region_of(strip);
        std::vector<Pixel> pixels(static_cast<std::size_t>(region.extent.area()));
        for (std::size_t i = raster.start_of(region.top); Pixel& pixel : pixels)
            pixel = convert(raster, i++);

        const Imf::Header header = layout(region);
        Imf::FrameBuffer planes;
        for (const Channel& channel : channels(pixels.front()))
            planes.insert(channel.name,
                          Imf::Slice::Make(channel.type, channel.first, header.dataWindow(), sizeof(Pixel)));

        Imf::StdOSStream stream;
        Imf::OutputFile file{stream, header, 0};
        const std::uint64_t chunk_start = stream.tellp();
        file.setFrameBuffer(planes);
        file.writePixels(region.extent.height);
        EncodedStrip encoded;
        append(encoded.bytes, std::string_view{stream.str()}.substr(chunk_start));
        return encoded;
    }

private:
    [[nodiscard]] std::vector<Channel> channels(const Pixel& pixel) const {
        const bool long_counts = spec().limit + count_bias >= std::numeric_limits<std::uint32_t>::max();
        std::vector<Channel> all{
            {"R", Imf::HALF, &pixel.red},           {"G", Imf::HALF, &pixel.green},
            {"B", Imf::HALF, &pixel.blue},          {long_counts ? "N0" : "N", Imf::UINT, &pixel.count_low},
            {"NF", Imf::FLOAT, &pixel.fraction},    {"T", Imf::FLOAT, &pixel.angle},
            {"DEX", Imf::FLOAT, &pixel.distance_x}, {"DEY", Imf::FLOAT, &pixel.distance_y}};
        if (long_counts)
            all.push_back({"N1", Imf::UINT, &pixel.count_high});
        return all;
    }

    [[nodiscard]] Imf::Header layout(Region rows) const {
        Imf::Header header{spec().size.width, spec().size.height};
        header.dataWindow() = {{0, rows.top}, {rows.extent.width - 1, rows.top + rows.extent.height - 1}};
        header.compression() = Imf::ZIPS_COMPRESSION;
        const Pixel any{};
        for (const Channel& channel : channels(any))
            header.channels().insert(channel.name, Imf::Channel{channel.type});
        return header;
    }

    [[nodiscard]] Pixel convert(const Raster& raster, std::size_t i) const {
        Pixel pixel{raster.linear[4 * i], raster.linear[4 * i + 1], raster.linear[4 * i + 2]};
        const Sample sample = raster.samples[i];
        if (!sample.escaped_within(spec().limit))
            return pixel;
        // Kalles Fraktaler counts one less than Fathom, and conjugates the direction away from the set.
        const auto count = static_cast<std::uint64_t>(sample.count() - 1 + count_bias);
        pixel.count_low = static_cast<std::uint32_t>(count);
        pixel.count_high = static_cast<std::uint32_t>(count >> 32U);
        pixel.fraction = sample.fraction();
        pixel.angle = raster.details[i].angle;
        pixel.distance_x = raster.details[i].distance.re;
        pixel.distance_y = -raster.details[i].distance.im;
        return pixel;
    }
};

}  // namespace

std::unique_ptr<ImageEncoder> exr_encoder(const ImageSpec& spec) {
    return std::make_unique<ExrEncoder>(spec);
}

}  // namespace fathom::image
