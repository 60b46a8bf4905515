#include "support/drawn_portrait.h"

#include "support/test_images.h"

#include <complex>
#include <numbers>

namespace satin::test {
namespace {

using Colour = Sitter::Colour;

std::complex<double> unitOf(const Sitter& sitter)
{
    return std::polar(sitter.size, sitter.tilt * std::numbers::pi / 180);
}

Colour times(Colour colour, double factor)
{
    return {colour[0] * factor, colour[1] * factor, colour[2] * factor};
}

/// One pixel, on which a sitter is painted from the back to the front. The two halves are mirror images.
class Painter {
public:
    Painter(Colour& colour, std::complex<double> place)
        : m_colour(colour), m_x(std::abs(place.real())), m_y(place.imag()), m_signedX(place.real())
    {
    }

    void paint(const Sitter& sitter)
    {
        const double blotches =
            1 + 0.03 * std::sin(31 * m_signedX + 2 * std::sin(17 * m_y)) * std::sin(37 * m_y);
        const Colour skin = times(sitter.skin, blotches);
        const Colour hair = times({52, 38, 30}, 1 + 0.3 * std::sin(90 * m_signedX));

        oval(0, 4.2, 2.6, 1.9, {40, 70, 130});
        oval(0, -0.35, 1.25, 1.45, hair);
        oval(0, 1.7, 0.68, 1.1, times(skin, 0.85));
        oval(1.1, 0.3, 0.14, 0.32, times(skin, 0.85));
        oval(0, 0.32, 1.08, 1.48, times(skin, 1 - 0.2 * m_x * m_x));

        oval(0.48, -0.03, 0.36, 0.24, times(skin, 0.78), 0.9);
        oval(0.52, -0.3 + 0.5 * (m_x - 0.55) * (m_x - 0.55), 0.32, 0.055, times(hair, 0.8), 0.4);
        oval(0.5, -0.015, 0.235, 0.1, {35, 25, 22}, 0.2);
        oval(0.5, 0.005, 0.21, 0.075, {228, 222, 218}, 0.2);
        oval(0.5, -0.005, 0.09, 0.085, {55, 38, 28}, 0.2);

        oval(0.2, 0.5, 0.12, 0.32, times(skin, 0.82), 1);
        oval(0, 0.72, 0.3, 0.1, times(skin, 0.7), 0.8);
        oval(0.13, 0.7, 0.07, 0.04, times(skin, 0.3), 0.6);

        oval(0, 1.38, 0.3, 0.1, times(skin, 0.8), 1);
        oval(0, 1.12, 0.4, 0.15, {sitter.skin[0] * 0.8, sitter.skin[1] * 0.55, sitter.skin[2] * 0.65}, 0.2);
        oval(0, 1.1, 0.42, 0.025, times(skin, 0.3), 0.5);
    }

private:
    /// It fades over the outer `softness` of its radius.
    void oval(double x, double y, double width, double height, Colour colour, double softness = 0.02)
    {
        const double share =
            std::clamp((1 - std::hypot((m_x - x) / width, (m_y - y) / height)) / softness, 0.0, 1.0);
        for (int channel = 0; channel < 3; ++channel)
            m_colour[channel] = std::lerp(m_colour[channel], colour[channel], share);
    }

    Colour& m_colour;
    double m_x;
    double m_y;
    double m_signedX;
};

} // namespace

Point Sitter::at(double across, double down) const
{
    const std::complex<double> offset = std::complex(across, down) * unitOf(*this);
    return {origin.x + static_cast<int>(std::lround(offset.real())),
            origin.y + static_cast<int>(std::lround(offset.imag()))};
}

Image drawPortrait(Size size, PixelFormat format, const std::vector<Sitter>& sitters, Colour backdrop)
{
    const Image pores = noiseImage(size, grey8, 1);
    Colour colour{};
    return drawImage(size, format, [&](Point point, int channel) {
        if (channel == format.colourCount())
            return format.maximum();
        if (channel == 0) {
            colour = backdrop;
            for (const Sitter& sitter : sitters) {
                const std::complex<double> offset(point.x - sitter.origin.x, point.y - sitter.origin.y);
                Painter(colour, offset / unitOf(sitter)).paint(sitter);
            }
            colour = times(colour, 0.98 + 0.04 * pores.view().sample(point, 0) / 255);
        }
        const double level = colour[format.colourCount() == 1 ? 1 : channel];
        return static_cast<int>(std::lround(std::min(level, 255.0))) * format.unitsPerLevel();
    });
}

} // namespace satin::test
