#include "surface_blur/builtin/plane.h"

#include "base/vectorised.h"

namespace satin::builtin {
namespace {

template <int Step, typename Sample>
void gather(const Sample* in, std::uint16_t* out, int count)
{
    for (int x = 0; x < count; ++x)
        out[x] = in[x * Step];
}

} // namespace

void Plane::load(const View& image, Rect rect, int channel)
{
    m_width = rect.width;
    m_samples.resize(std::max<std::size_t>(m_samples.size(), rect.area()));
    const Rect inside = rect.intersected(image.bounds());
    const int step = image.format.channelCount();
    const bool wideAlpha = channel == image.format.colourCount() && image.format.depth == Depth::Sixteen;
    withSampleType(image.format.depth, [&]<typename Sample>(Sample) {
        const auto gatherRow = step == 1   ? vectorised<gather<1, Sample>>
                               : step == 2 ? vectorised<gather<2, Sample>>
                               : step == 3 ? vectorised<gather<3, Sample>>
                                           : vectorised<gather<4, Sample>>;
        for (int y = 0; y < rect.height; ++y) {
            const Sample* in = image.row<Sample>(std::clamp(rect.y + y, 0, image.size.height - 1));
            std::uint16_t* row = m_samples.data() + static_cast<std::size_t>(y) * m_width;
            std::uint16_t* first = row + (inside.x - rect.x);
            gatherRow(in + inside.x * step + channel, first, inside.width);
            std::fill(row, first, *first);
            std::fill(first + inside.width, row + m_width, first[inside.width - 1]);
            if (wideAlpha)
                std::transform(row, row + m_width, row, [](int alpha) { return (alpha + 256) / 257; });
        }
    });
}

} // namespace satin::builtin
