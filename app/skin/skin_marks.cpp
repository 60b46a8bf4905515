// Blood takes mostly green out of the light, melanin more and more towards blue, and a shadow all colours
// alike. In logarithms the last two are straight lines over red, green and blue, and blood is a bend. So the
// bend tells a pimple from a mole on skin of any tone, and under any light.

#include "skin/skin_marks.h"

#include "base/parallel.h"

#include <numbers>

namespace satin::skin {
namespace {

/// The most pixels between the eyes. Lengths in this file are in the frame's pixels.
constexpr double finestEyeDistance = 180;
/// Any smaller face shows no spots.
constexpr double leastEyeDistance = 45;

/// Each is higher where there is more of a mark.
struct Pigments {
    /// Red over green, which is less noisy than the bend, and so finds the candidates.
    Plane redness;
    Plane blood;
    Plane darkness;
};

Pigments pigmentsOf(const Patch& patch)
{
    constexpr float flare = 0.04F;
    Pigments found{Plane(patch.alpha.side), Plane(patch.alpha.side), Plane(patch.alpha.side)};
    for (std::size_t index = 0; index < patch.alpha.values.size(); ++index) {
        const float* colour = &patch.colours.values[3 * index];
        const float green = std::log(colour[1] + flare);
        found.redness.values[index] = std::log(colour[0] + flare) - green;
        found.blood.values[index] = found.redness.values[index] + std::log(colour[2] + flare) - green;
        found.darkness.values[index] = -green;
    }
    return {blurred(found.redness, 0.8), blurred(found.blood, 0.8), blurred(found.darkness, 0.8)};
}

struct Blob {
    Position centre;
    double sigma = 0;
    float height = 0;
    /// In deviations of this skin's own mottle at that size.
    float prominence = 0;
};

/// The deviation of the band in a part of the zone, by the median of some hundreds of samples.
float mottleOf(const Plane& band, const Plane& zone, Rect rect)
{
    rect = rect.intersected(Rect::of({band.side, band.side}));
    const int stride = std::max(1, rect.width / 16);
    std::vector<float> sizes;
    for (int y = rect.y; y < rect.bottom(); y += stride) {
        for (int x = rect.x; x < rect.right(); x += stride) {
            if (zone.at(x, y) > 0.5F)
                sizes.push_back(std::abs(band.at(x, y)));
        }
    }
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    return sizes.empty() ? 1 : *middle / 0.675F;
}

/// The peaks of differences of Gaussians inside the zone, the highest first.
std::vector<Blob> blobsIn(const Plane& plane, const Plane& zone, double finestSigma)
{
    constexpr int sizes = 6;
    constexpr double step = 1.5;
    constexpr float leastProminence = 2.2F;
    // Skin that a camera has smoothed has next to none.
    constexpr float leastMottle = 0.0015F;
    std::vector<Blob> blobs;
    double sigma = finestSigma;
    Plane finer = blurred(plane, sigma * 0.8);
    for (int size = 0; size < sizes; ++size, sigma *= step) {
        Plane coarser = blurred(finer, sigma * std::sqrt(step * step - 1));
        const Plane band = mapped(std::minus(), finer, coarser);
        const float least =
            leastProminence * std::max(leastMottle, mottleOf(band, zone, Rect::of({plane.side, plane.side})));
        const Plane highest = dilated(band, 1);
        for (int y = 0; y < plane.side; ++y) {
            for (int x = 0; x < plane.side; ++x) {
                const float value = band.at(x, y);
                if (value < 0.7F * least || value != highest.at(x, y) || zone.at(x, y) < 0.5F)
                    continue;
                // A shadow is noisier than the rest, and stubble rougher.
                const float mottle =
                    mottleOf(band, zone, Rect{x, y, 1, 1}.grown(static_cast<int>(12 + 7 * sigma)));
                if (const float prominence = value / std::max(leastMottle, mottle);
                    prominence > leastProminence)
                    blobs.push_back({{x + 0.5, y + 0.5}, sigma * std::sqrt(step), value, prominence});
            }
        }
        finer = std::move(coarser);
    }
    std::ranges::stable_sort(blobs, std::greater(), &Blob::height);
    return blobs;
}

constexpr int ringPoints = 16;
using Ring = std::array<float, ringPoints>;

/// Sorted.
Ring ringOf(const Plane& plane, Position centre, double radius)
{
    Ring ring{};
    for (int point = 0; point < ringPoints; ++point)
        ring[point] = plane.sample(centre + std::polar(radius, 2 * std::numbers::pi * point / ringPoints));
    std::ranges::sort(ring);
    return ring;
}

/// How a blob stands out from the skin around it.
struct Relief {
    Relief(const Plane& plane, const Blob& blob)
    {
        const float middle =
            (plane.sample(blob.centre) + 2 * ringOf(plane, blob.centre, 0.6 * blob.sigma)[ringPoints / 2]) /
            3;
        const Ring around = ringOf(plane, blob.centre, 2.4 * blob.sigma);
        contrast = middle - around[ringPoints / 2];
        isolation = (middle - around[ringPoints - 2]) / std::max(contrast, 1e-6F);
    }

    float contrast;
    /// The share of it that is left against nearly the highest of its surroundings. A crease or an edge has
    /// none.
    float isolation;
};

/// Where nine tenths of its contrast have gone.
double radiusOf(const Plane& plane, const Blob& blob)
{
    const auto levelAt = [&](double sigmas) {
        return ringOf(plane, blob.centre, sigmas * blob.sigma)[ringPoints / 2];
    };
    const float outside = levelAt(3.2);
    const float edge = outside + 0.1F * (levelAt(0.4) - outside);
    double sigmas = 1.2;
    while (sigmas < 2.6 && levelAt(sigmas) > edge)
        sigmas += 0.1;
    return sigmas * blob.sigma;
}

/// A blob, and what it is made of.
struct Candidate {
    Candidate(const Pigments& pigments, const Blob& found)
        : blob(found), redness(pigments.redness, found), blood(pigments.blood, found),
          darkness(pigments.darkness, found)
    {
    }

    /// Blood hardly darkens red.
    float darknessOfRed() const { return darkness.contrast - redness.contrast; }
    /// A JPEG keeps little of a small mark's own colour, and the skin's colour made darker has some bend too.
    /// So a small one needs more.
    bool isOfBlood() const
    {
        const float least = 0.38F + 0.3F * ramp(static_cast<float>(blob.sigma), 3.5F, 1.5F);
        return blood.contrast > least * darkness.contrast && blood.contrast > 0.7F * redness.contrast &&
               darknessOfRed() < 0.2F;
    }

    Blob blob;
    Relief redness;
    Relief blood;
    Relief darkness;
};

bool anyCovers(const std::vector<SkinMark>& marks, Position place, double radius = 0)
{
    return std::ranges::any_of(marks, [&](const SkinMark& mark) {
        return std::norm(mark.centre - place) < (mark.radius + radius) * (mark.radius + radius);
    });
}

class MarkFinder {
public:
    MarkFinder(const Source& source, const Face& face, const SkinMap& map)
        : m_face(face), m_eyeDistance(std::min(finestEyeDistance, std::abs(face.unit))),
          m_frame{face.toPicture({-0.7 * face.turn * std::abs(face.turn), 1.1}), face.unit * 5.4,
                  static_cast<int>(5.4 * m_eyeDistance)},
          m_zone(drawn(
              m_frame.side,
              [&](Position at) { return map.zone.sample(map.frame.fromPicture(m_frame.toPicture(at))); })),
          m_pigments(pigmentsOf(Patch(source, m_frame)))
    {
    }

    /// A mole is never healed with a pimple beside it, but a freckle may be.
    std::vector<SkinMark> find()
    {
        const double finest = std::max(1.0, m_eyeDistance / 140);
        std::array<std::vector<Blob>, 2> blobs;
        parallelFor(2, [&](int which, int) {
            blobs.at(which) = blobsIn(which == 0 ? m_pigments.darkness : m_pigments.redness, m_zone, finest);
        });
        for (const Blob& blob : blobs[0])
            takeIfDark({m_pigments, blob});
        for (const Blob& blob : blobs[1])
            takeIfPimple({m_pigments, blob});
        std::erase_if(m_freckles, [&](const SkinMark& freckle) {
            return std::ranges::any_of(m_pimples, [&](const SkinMark& pimple) {
                return pimple.level <= usualBlemishes && anyCovers({pimple}, freckle.centre);
            });
        });

        std::vector<SkinMark> marks;
        const double scale = std::abs(m_frame.edge) / m_frame.side;
        for (const std::vector<SkinMark>* kind : {&m_moles, &m_freckles, &m_pimples}) {
            for (const SkinMark& mark : *kind)
                marks.push_back({m_frame.toPicture(mark.centre), mark.radius * scale, mark.level});
        }
        return marks;
    }

private:
    bool isOnSkin(const Blob& blob) const { return ringOf(m_zone, blob.centre, 1.5 * blob.sigma)[1] > 0.5F; }

    /// It lies between the brows, and is redder than skin ever is.
    bool isBindi(const Candidate& one) const
    {
        const Position place = (m_frame.toPicture(one.blob.centre) - m_face.origin) / m_face.unit;
        return std::abs(place.real() - 0.3 * m_face.turn) < 0.12 && place.imag() < 0 &&
               place.imag() > -0.75 && one.redness.contrast > 0.55F;
    }

    void takeIfDark(const Candidate& one)
    {
        const Blob& blob = one.blob;
        const bool isMole =
            one.darknessOfRed() > 0.1F && one.darkness.contrast > 0.2F && one.darkness.isolation > 0.4F;
        // A pore or a shadow is no browner than the skin.
        const bool isBrown = one.redness.contrast > 0.02F && one.blood.contrast < 0.7F * one.redness.contrast;
        // What is large and faint is a blotch.
        const float least = blob.sigma < m_eyeDistance / 45 ? 0.05F : 0.1F;
        const bool isFreckle = one.darkness.contrast > least && one.darkness.isolation > 0.45F &&
                               (isBrown || blob.prominence > 4.5F);
        if ((isMole || isFreckle) && !one.isOfBlood() && isOnSkin(blob) && !anyCovers(m_moles, blob.centre) &&
            !anyCovers(m_freckles, blob.centre))
            (isMole ? m_moles : m_freckles).push_back({blob.centre, radiusOf(m_pigments.darkness, blob)});
    }

    void takeIfPimple(const Candidate& one)
    {
        const Blob& blob = one.blob;
        if (std::max(one.redness.isolation, one.blood.isolation - 0.2F) < 0.45F || !isOnSkin(blob) ||
            anyCovers(m_pimples, blob.centre))
            return;
        const double radius = radiusOf(m_pigments.redness, blob);
        if (isBindi(one))
            return m_moles.push_back({blob.centre, radius});
        // What stands out by a few deviations is mottle, which the smoothing takes.
        const double visibility = (one.redness.contrast + 0.25F * std::max(one.darknessOfRed(), 0.0F)) *
                                  std::sqrt(blob.sigma / m_eyeDistance * 60) * ramp(blob.prominence, 2.5F, 7);
        constexpr double faintest = 0.03;
        if (one.isOfBlood() && visibility > faintest && !anyCovers(m_moles, blob.centre, radius))
            m_pimples.push_back(
                {blob.centre, radius, static_cast<int>(std::ceil(100 * faintest / visibility))});
    }

    const Face& m_face;
    double m_eyeDistance;
    Frame m_frame;
    Plane m_zone;
    Pigments m_pigments;
    std::vector<SkinMark> m_moles;
    std::vector<SkinMark> m_freckles;
    std::vector<SkinMark> m_pimples;
};

} // namespace

std::vector<SkinMark> findMarks(const Source& source, const Face& face, const SkinMap& map)
{
    return std::abs(face.unit) < leastEyeDistance ? std::vector<SkinMark>()
                                                  : MarkFinder(source, face, map).find();
}

} // namespace satin::skin
