#include "surface_blur/builtin/byte_tiles.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "image/sample_layout.h"
#include "surface_blur/builtin/byte_sums.h"

namespace satin::builtin {
namespace {

/// One plane for each colour, `size` bytes apart.
struct Planes {
    std::uint8_t* first;
    std::ptrdiff_t pitch;
    std::ptrdiff_t size;
};

/// Beyond the image's border, its edge pixels repeat.
template <int Channels>
void split(const View& image, Rect rect, Planes planes)
{
    const Rect inside = rect.intersected(image.bounds());
    const int left = inside.x - rect.x;
    for (int y = 0; y < rect.height; ++y) {
        const std::uint8_t* pixels =
            image.row<std::uint8_t>(std::clamp(rect.y + y, 0, image.size.height - 1)) + inside.x * Channels;
        for (int colour = 0; colour < coloursIn<Channels>; ++colour) {
            std::uint8_t* row = planes.first + colour * planes.size + y * planes.pitch;
            for (int x = 0; x < inside.width; ++x)
                row[left + x] = pixels[x * Channels + colour];
            std::fill_n(row, left, row[left]);
            std::fill(row + left + inside.width, row + rect.width, row[left + inside.width - 1]);
        }
    }
}

template <int Channels>
void interleave(Planes planes, MutableView target)
{
    for (int y = 0; y < target.size.height; ++y) {
        const std::uint8_t* row = planes.first + y * planes.pitch;
        auto* pixels = target.row<std::uint8_t>(y);
        for (int x = 0; x < target.size.width; ++x) {
            for (int channel = 0; channel < Channels; ++channel)
                pixels[x * Channels + channel] =
                    channel < coloursIn<Channels> ? row[channel * planes.size + x] : 255;
        }
    }
}

auto fastestSums()
{
#ifdef __x86_64__
    if (platform::canRun(platform::InstructionSet::Avx2))
        return sumBytesWithAvx2;
#endif
    return sumBytesPlainly;
}

} // namespace

void ByteTiles::blur(const View& source, Rect tile, const kernels::ByteArguments& arguments,
                     const MutableView& target)
{
    const int side = 2 * arguments.radius + 1;
    const int margin = kernels::marginFor(side);
    // An odd number of strips keeps a column's rows from crowding into a few sets of the cache.
    const int pitch = (kernels::coveredStrips(tile.width, side) | 1) * kernels::STRIP;
    const int colours = source.format.colourCount();
    const std::ptrdiff_t planeSize = pitch * (tile.height + side + kernels::MOST_BAND_ROWS);
    m_planes.resize(std::max<std::size_t>(m_planes.size(), 2 * planeSize * colours));
    m_arrays.resize(std::max(m_arrays.size(), piecesOf<std::size_t>(byteArraysSizeFor(arguments, tile.size()),
                                                                    sizeof(CacheLine))));
    const Planes values{m_planes.data(), pitch, planeSize};
    const Planes results{m_planes.data() + colours * planeSize, pitch, planeSize};

    const std::size_t layout = source.format.channelCount() - 1;
    std::array{vectorised<split<1>>, vectorised<split<2>>, vectorised<split<3>>, vectorised<split<4>>}.at(
        layout)(
        source,
        {tile.x - arguments.radius - margin, tile.y - arguments.radius, pitch, tile.height + side - 1},
        values);
    for (int colour = 0; colour < colours; ++colour) {
        (m_plain ? sumBytesPlainly
                 : fastestSums())(arguments,
                                  {values.first + colour * planeSize, results.first + colour * planeSize,
                                   pitch, tile.width, tile.height, margin},
                                  reinterpret_cast<std::uint8_t*>(m_arrays.data()));
    }
    std::array{vectorised<interleave<1>>, vectorised<interleave<2>>, vectorised<interleave<3>>,
               vectorised<interleave<4>>}
        .at(layout)(results, target.cropped(tile));
}

} // namespace satin::builtin
