#pragma once

namespace satin {

/// The two numbers of one Surface Blur, as docs/definitions.md defines them.
struct BlurSettings {
    static constexpr int maximumRadius = 100;
    static constexpr int maximumThresholdTenths = 2550;

    /// In pixels, from 1.
    int radius = 5;
    /// In tenths of an 8-bit level, from 1: a threshold of 15 is 150.
    int thresholdTenths = 150;

    bool operator==(const BlurSettings&) const = default;
};

} // namespace satin
