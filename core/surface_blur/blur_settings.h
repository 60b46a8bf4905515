#pragma once

#include <string>
#include <string_view>

namespace satin {

/// The two numbers of one Surface Blur, as docs/definitions.md defines them.
struct BlurSettings {
    static constexpr int maximumRadius = 100;
    static constexpr int maximumThresholdTenths = 2550;

    /// In pixels, from 1.
    int radius = 5;
    /// In tenths of an 8-bit level, from 1: a threshold of 15 is 150.
    int thresholdTenths = 150;

    /// Throws a Usage error that names the value out of range.
    void validate() const;

    bool operator==(const BlurSettings&) const = default;
};

/// These read what a person typed, and throw a Usage error that says what is allowed.
int parseRadius(std::string_view text);
/// Gives tenths. `7.5` and `7,5` are the same.
int parseThreshold(std::string_view text);

/// `15` or `7.5`, in any locale.
std::string formatThreshold(int tenths);

} // namespace satin
