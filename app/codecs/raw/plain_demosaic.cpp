// LibRaw's demosaics, on light that Satin has prepared. Its public way to them clips at black and at white.

#include "base/parallel.h"
#include "codecs/raw/libraw_file.h"
#include "platform/memory_mapping.h"

#include <libraw/libraw.h>

namespace satin {
namespace {

class Interpolator final : public LibRaw {
public:
    /// Four channels for each pixel, of which the site's own is set. Gives false when cancelled.
    bool fill(std::uint16_t* pixels, Size size, const ColourFilters& filters, const Control& control)
    {
        libraw_image_sizes_t& sizes = imgdata.sizes;
        sizes.width = sizes.iwidth = static_cast<ushort>(size.width);
        sizes.height = sizes.iheight = static_cast<ushort>(size.height);
        imgdata.idata.colors = 3;
        for (int colour = 0; colour < 3; ++colour)
            imgdata.color.rgb_cam[colour][colour] = 1;
        describe(filters);
        set_progress_handler([](void* watched, LibRaw_progress, int,
                                int) { return static_cast<Control*>(watched)->cancelled() ? 1 : 0; },
                             const_cast<Control*>(&control));
        imgdata.image = reinterpret_cast<decltype(imgdata.image)>(pixels);
        LibRaw_exceptions failure = LIBRAW_EXCEPTION_NONE;
        try {
            filters.repeatsInTwos() ? ahd_interpolate() : xtrans_interpolate(1);
        } catch (const LibRaw_exceptions& thrown) {
            failure = thrown;
        }
        if (failure != LIBRAW_EXCEPTION_NONE && !control.cancelled())
            throw std::bad_alloc();
        return !control.cancelled();
    }

    Interpolator() = default;
    Interpolator(const Interpolator&) = delete;
    Interpolator& operator=(const Interpolator&) = delete;
    /// The pixels are not LibRaw's to free.
    ~Interpolator() override { imgdata.image = nullptr; }

private:
    void describe(const ColourFilters& filters)
    {
        constexpr unsigned meansXTrans = 9;
        libraw_iparams_t& sensor = imgdata.idata;
        sensor.filters = filters.repeatsInTwos() ? 0 : meansXTrans;
        for (int site = 0; site < 16 && filters.repeatsInTwos(); ++site)
            sensor.filters |= static_cast<unsigned>(filters.at({site % 2, site / 2})) << 2 * site;
        for (int site = 0; site < 36; ++site)
            sensor.xtrans[site / 6][site % 6] = static_cast<char>(filters.colours.at(site));
    }
};

} // namespace

bool demosaicPlainly(SensorLight& light, const Control& control)
{
    const MutableView pixels = light.pixels.edit();
    const ColourFilters& filters = light.filters;
    if (std::max(pixels.size.width, pixels.size.height) > std::numeric_limits<ushort>::max())
        throw Error(Error::Kind::File, Message("raw-too-large", "it is a raw file too large for LibRaw"));
    // LibRaw refuses X-Trans that is smaller than its tiles. So the last period of the pattern is repeated.
    const int least = filters.repeatsInTwos() ? 16 : 520;
    const Size size{std::max(pixels.size.width, least), std::max(pixels.size.height, least)};
    const auto within = [](int place, int length) {
        return place < length
                   ? place
                   : std::max(length - ColourFilters::side + (place - length) % ColourFilters::side, 0);
    };
    const platform::MemoryMapping memory(size.area() * 4 * sizeof(std::uint16_t));
    auto* const work = reinterpret_cast<std::uint16_t*>(memory.bytes().data());
    const auto rowOf = [&](int y) { return work + std::size_t{4} * size.width * y; };
    parallelFor(size.height, [&](int y, int) {
        const std::uint16_t* from = pixels.row<std::uint16_t>(within(y, pixels.size.height));
        for (int x = 0; x < size.width; ++x)
            rowOf(y)[4 * x + filters.at({x, y})] = from[3 * within(x, pixels.size.width)];
    });
    if (!std::make_unique<Interpolator>()->fill(work, size, filters, control))
        return false;
    parallelFor(pixels.size.height, [&](int y, int) {
        std::uint16_t* to = pixels.row<std::uint16_t>(y);
        for (int x = 0; x < pixels.size.width; ++x) {
            const std::uint16_t measured = to[3 * x];
            std::copy_n(rowOf(y) + 4 * x, 3, to + 3 * x);
            to[3 * x + filters.at({x, y})] = measured;
        }
    });
    light.isDemosaiced = true;
    control.report(1);
    return true;
}

} // namespace satin
