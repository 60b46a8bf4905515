#include "backend/slices.h"

#include "operation/chain.h"

namespace satin {
namespace {

constexpr Milliseconds shortestSliceTime{30};
constexpr Milliseconds longestSliceTime{100};

/// `wanted`, or all that is left where a sliver would remain.
int pieceOf(int left, std::int64_t wanted)
{
    return left < wanted + wanted / 3 ? left : static_cast<int>(wanted);
}

} // namespace

Slices::Slices(Rect rect, std::int64_t firstPixels, int thinnest)
    : m_rect(rect), m_pixels(firstPixels), m_thinnest(thinnest), m_last{rect.right(), rect.y, 0, 0}
{
}

Slices Slices::forOperations(Rect rect, const DeviceInfo& device, std::span<const Operation> operations,
                             PixelFormat format)
{
    int cost = 0;
    std::vector<Footprint> footprints;
    for (const Operation& operation : operations) {
        cost += costOf(operation, format).typical;
        footprints.push_back(footprintOf(operation));
    }
    // A first guess from the device's size. An integrated GPU counts far smaller units than a discrete one.
    const bool integrated = device.type == DeviceType::Gpu && device.sharesHostMemory;
    const std::int64_t pixelsPerUnit = (integrated ? 1 << 18 : 1 << 21) / cost;
    // Every slice reads a margin beyond its own rows and columns, so thin ones waste their time. Thick ones
    // are slow to cancel.
    return {rect, pixelsPerUnit * std::max(1, device.computeUnits),
            std::clamp(8 * footprintOf(footprints).widestMargin(), 128, 1280)};
}

std::optional<Rect> Slices::next()
{
    if (m_last.right() == m_rect.right()) {
        const int top = m_last.bottom();
        if (top == m_rect.bottom())
            return std::nullopt;
        const std::int64_t rows = std::max<std::int64_t>(m_thinnest, m_pixels / m_rect.width + 1);
        m_last = {m_rect.x, top, 0, pieceOf(m_rect.bottom() - top, rows)};
    }
    m_last.x = m_last.right();
    m_last.width =
        pieceOf(m_rect.right() - m_last.x, std::max<std::int64_t>(m_thinnest, m_pixels / m_last.height));
    m_handedOut += m_last.area();
    return m_last;
}

void Slices::took(Milliseconds time)
{
    // Long slices waste less on their margins. Work that has gone on for a while is not following a slider.
    m_timeSoFar += time;
    const Milliseconds sliceTime = std::clamp(m_timeSoFar / 4, shortestSliceTime, longestSliceTime);
    const double growth = std::clamp(sliceTime / std::max(time, Milliseconds(0.01)), 0.25, 4.0);
    m_pixels = static_cast<std::int64_t>(static_cast<double>(m_last.area()) * growth);
}

} // namespace satin
