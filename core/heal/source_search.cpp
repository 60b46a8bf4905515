#include "heal/source_search.h"

namespace satin::heal {
namespace {

using Sums = std::array<int, 3>;
using Score = std::int64_t;

/// A place as a few coarse samples: some around its rim, and some inside.
constexpr int rimSamples = 12;
constexpr int innerSamples = 13;
using Look = std::array<Sums, rimSamples + innerSamples>;

class Search {
public:
    Search(const Spot& spot, const SpotIndex& spots, const View& picture)
        : m_spot(spot), m_picture(picture),
          m_others(spots.touching(spot.bounds().grown(furthestSource * spot.reach())))
    {
        for (int index = 0; index < rimSamples; ++index) {
            m_places[index] = offsetTowards(2 * index, spot.reach());
            if (!touchesAny(m_others, spot.centre() + m_places[index], 1))
                m_freeRim.push_back(index);
        }
        for (int index = 0; index < innerSamples - 1; ++index)
            m_places[rimSamples + index] = index < 8 ? offsetTowards(3 * index, spot.reach() * 2 / 3)
                                                     : offsetTowards(6 * index + 1, spot.reach() / 3);
        m_own = lookAt(spot.centre());
    }

    /// The lower the better. First come the faults that rule a place out while there is another.
    std::pair<int, Score> scoreOf(Point offset) const
    {
        const Point centre = m_spot.centre() + offset;
        const bool isOutside =
            !m_picture.bounds().contains(m_spot.bounds().intersected(m_picture.bounds()).movedBy(offset));
        const int faults = (isOutside || isTransparentAt(centre) ? 4 : 0) +
                           (touchesAny(m_others, centre, m_spot.radius) ? 2 : 0) +
                           (touchesAny(m_others, centre, m_spot.reach()) ? 1 : 0);
        const Look look = lookAt(centre);
        Score score = 0;
        for (int colour = 0; colour < m_picture.format.colourCount(); ++colour)
            score += mismatchOf(look, colour) + markOf(look, colour);
        return {faults, score};
    }

private:
    Point within(Point place) const
    {
        return {std::clamp(place.x, 0, m_picture.size.width - 1),
                std::clamp(place.y, 0, m_picture.size.height - 1)};
    }

    bool isTransparentAt(Point centre) const
    {
        return m_picture.format.hasAlpha() && std::ranges::any_of(m_places, [&](Point place) {
                   return m_picture.sample(within(centre + place), m_picture.format.colourCount()) == 0;
               });
    }

    Look lookAt(Point centre) const
    {
        const int step = std::max(1, m_spot.reach() / 7);
        const PixelFormat format = m_picture.format;
        Look look{};
        withSampleType(format.depth, [&]<typename Sample>(Sample) {
            for (std::size_t index = 0; index < look.size(); ++index) {
                for (int at = 0; at < 9; ++at) {
                    const Point place =
                        within(centre + m_places[index] + Point{(at % 3 - 1) * step, (at / 3 - 1) * step});
                    const Sample* pixel = m_picture.row<Sample>(place.y) + place.x * format.channelCount();
                    for (int colour = 0; colour < format.colourCount(); ++colour)
                        look[index][colour] += pixel[colour];
                }
            }
        });
        return look;
    }

    /// The variance of the rims' differences. Their mean is made up for, and counts only as a sign of another
    /// surface.
    Score mismatchOf(const Look& look, int colour) const
    {
        Score sum = 0;
        Score squares = 0;
        for (const int index : m_freeRim) {
            const Score difference = look[index][colour] - m_own[index][colour];
            sum += difference;
            squares += difference * difference;
        }
        const Score count = std::max<Score>(std::ssize(m_freeRim), 1);
        return (squares - sum * sum / count * 15 / 16) / count;
    }

    /// How far the inside stands out from the plane through the rim, where it does so most.
    Score markOf(const Look& look, int colour) const
    {
        Score sum = 0;
        Score across = 0;
        Score down = 0;
        for (int index = 0; index < rimSamples; ++index) {
            sum += look[index][colour];
            across += Score{look[index][colour]} * m_places[index].x;
            down += Score{look[index][colour]} * m_places[index].y;
        }
        Score most = 0;
        for (std::size_t index = rimSamples; index < look.size(); ++index) {
            const Score slope = 2 * (across * m_places[index].x + down * m_places[index].y) /
                                (Score{m_spot.reach()} * m_spot.reach());
            const Score excess = look[index][colour] - (sum + slope) / rimSamples;
            most = std::max(most, excess * excess);
        }
        return most / 2;
    }

    Spot m_spot;
    View m_picture;
    std::vector<Spot> m_others;
    std::array<Point, rimSamples + innerSamples> m_places{};
    /// The samples of the rim that no other spot covers.
    std::vector<int> m_freeRim;
    Look m_own{};
};

} // namespace

Point sourceFor(const Spot& spot, const SpotIndex& spots, const View& picture)
{
    const Search search(spot, spots, picture);
    Point best;
    std::pair<int, Score> lowest{INT32_MAX, 0};
    // The furthest ring is only for where the nearer ones are crowded.
    for (int reaches = 2; reaches <= furthestSource && (reaches < furthestSource || lowest.first > 0);
         ++reaches) {
        for (int direction = reaches % 2; direction < directionCount; direction += 2) {
            const Point offset = offsetTowards(direction, reaches * spot.reach());
            if (const std::pair score = search.scoreOf(offset); score < lowest) {
                lowest = score;
                best = offset;
            }
        }
    }
    return best;
}

} // namespace satin::heal
