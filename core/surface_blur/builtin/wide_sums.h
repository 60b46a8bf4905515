#pragma once

#include "surface_blur/builtin/vectors.h"

namespace satin::builtin {

/// Eight sums of weights and of moments, of any size, taken in 32-bit lanes. A moment may wrap around there.
/// It is also summed roughly as a float, and the difference of the two, over 2^32, is how often it has
/// wrapped.
template <bool Alpha>
class WideSums {
public:
    /// The most taps between two carries: their weights fit 32 bits, and the float is off by less than 2^29.
    static constexpr int mostTaps = Alpha ? 24 : 512;

    /// Call before adding `taps` more, which are at most `mostTaps`.
    void makeRoom(int taps)
    {
        if (m_taps + taps > mostTaps)
            carry();
        m_taps += taps;
    }

    void add(Lanes weights, Lanes differences)
    {
        m_weights += __builtin_convertvector(weights, Words);
        m_moments += __builtin_convertvector(weights, Words) * __builtin_convertvector(differences, Words);
        m_estimates +=
            __builtin_convertvector(weights, Floats) * __builtin_convertvector(differences, Floats);
    }

    /// Moves the lanes' sums into the totals. Call it after the last tap too.
    void carry()
    {
        const auto moments = __builtin_convertvector(m_moments, Lanes);
        const Floats wraps = (m_estimates - __builtin_convertvector(moments, Floats)) * 0x1p-32F;
        // Conversion truncates towards zero, so the number is made positive first.
        m_wraps += __builtin_convertvector(wraps + 65'536.5F, Lanes) - 65'536;
        m_highMoments += moments >> 16;
        m_lowMoments += moments & 0xFFFF;
        m_highWeights += __builtin_convertvector(m_weights >> 16, Lanes);
        m_lowWeights += __builtin_convertvector(m_weights & 0xFFFF, Lanes);
        m_weights = m_moments = Words{};
        m_estimates = Floats{};
        m_taps = 0;
    }

    /// The totals, as `Number`s that hold them exactly.
    template <typename Number>
    Vector<Number, lanes> weights() const
    {
        return as<Number>(m_highWeights) * 65'536 + as<Number>(m_lowWeights);
    }

    template <typename Number>
    Vector<Number, lanes> moments() const
    {
        return (as<Number>(m_wraps) * 65'536 + as<Number>(m_highMoments)) * 65'536 + as<Number>(m_lowMoments);
    }

private:
    using Words = Vector<std::uint32_t, lanes>;
    using Floats = Vector<float, lanes>;

    template <typename Number>
    static Vector<Number, lanes> as(Lanes numbers)
    {
        return __builtin_convertvector(numbers, Vector<Number, lanes>);
    }

    Words m_weights{};
    Words m_moments{};
    Floats m_estimates{};
    Lanes m_wraps{};
    Lanes m_highMoments{};
    Lanes m_lowMoments{};
    Lanes m_highWeights{};
    Lanes m_lowWeights{};
    int m_taps = 0;
};

} // namespace satin::builtin
