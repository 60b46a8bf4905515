#include "app/support/peers.h"

#include "base/text.h"
#include "colour/colour_profile.h"
#include "support/test_images.h"

#include <gtest/gtest.h>
#include <lcms2.h>

namespace satin::test {
namespace {

/// The channel of an RGBA pixel that each channel of `format` stands for.
int rgbaChannel(PixelFormat format, int channel)
{
    return channel == format.colourCount() ? 3 : channel;
}

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

std::string bytesOf(const Profile& profile)
{
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
    return bytes;
}

/// If the program is not installed, this ends the running test as skipped.
std::string outputOfPeer(const Words& command, std::string_view input = {})
{
    if (Process({"sh", "-c", "command -v " + command.front()}).wait().status != 0) {
        [&] { GTEST_SKIP() << "for lack of " << command.front(); }();
        throw testing::AssertionException(
            {testing::TestPartResult::kSkip, __FILE__, __LINE__, "a tool is missing"});
    }
    return outputOf(command, input);
}

} // namespace

void magickWrite(const View& pixels, std::string_view options, const std::filesystem::path& path,
                 const std::string& coder)
{
    const PixelFormat format = pixels.format;
    const Image rgba = drawImage(pixels.size, rgba16, [&](Point point, int channel) {
        if (channel == 3 && !format.hasAlpha())
            return 65'535;
        const int stored = channel == 3 ? format.colourCount() : channel % format.colourCount();
        return pixels.sample(point, stored) * (257 / format.unitsPerLevel());
    });
    const std::string size = std::to_string(pixels.size.width) + "x" + std::to_string(pixels.size.height);
    const Words input{"convert", "-size",  size,     "-depth",
                      "16",      "rgba:-", "-depth", std::to_string(format.bits())};
    const Words channels = wordsOf(format.hasAlpha() ? "" : "-alpha off") +
                           wordsOf(format.colourCount() == 1 ? "-colorspace Gray" : "");
    outputOfPeer(input + channels + wordsOf(options) + Words{coder + path.string()},
                 {rgba.view().row<char>(0), rgba.view().spanBytes()});
}

Image magickRead(const std::filesystem::path& path, PixelFormat format, const Words& options)
{
    const std::string output = outputOfPeer(
        Words{"convert", path.string() + "[0]", "-auto-orient"} + options +
        Words{"-format", "%w,%h\n", "-write", "info:-", "-define", "quantum:format=unsigned", "-define",
              "quantum:polarity=min-is-black", "-endian", "LSB", "-depth", "16", "rgba:-"});
    const std::size_t start = output.find('\n') + 1;
    const auto sides = split(std::string_view(output).substr(0, start), ',');
    const Size size{parseInteger(sides.at(0)).value(), parseInteger(sides.at(1)).value()};
    return drawImage(size, format, [&](Point point, int channel) {
        const std::size_t at = start + 2 * (4 * (static_cast<std::size_t>(point.y) * size.width + point.x) +
                                            rgbaChannel(format, channel));
        const int sample =
            static_cast<std::uint8_t>(output.at(at)) | static_cast<std::uint8_t>(output.at(at + 1)) << 8;
        return format.depth == Depth::Sixteen ? sample : (sample + 128) / 257;
    });
}

void exiftoolWrite(const std::filesystem::path& path, const Words& assignments)
{
    outputOfPeer(Words{"exiftool", "-overwrite_original", "-m"} + assignments + Words{path});
}

std::map<std::string, std::string> exiftoolRead(const std::filesystem::path& path)
{
    std::map<std::string, std::string> tags;
    const std::string output = outputOfPeer({"exiftool", "-args", "-G", "-a", path});
    for (const std::string_view line : split(output, '\n')) {
        if (const auto equals = line.find('='); equals != std::string_view::npos)
            tags.emplace(line.substr(1, equals - 1), line.substr(equals + 1));
    }
    return tags;
}

std::string srgbProfile()
{
    return bytesOf(Profile(cmsCreate_sRGBProfile(), cmsCloseProfile));
}

std::string bentProfile()
{
    const Profile profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const auto* srgb = static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), cmsSigRedTRCTag));
    std::vector<cmsUInt16Number> table(4096);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const float value = static_cast<float>(index) / static_cast<float>(table.size() - 1);
        const float bend = std::max(0.0F, (value - 0.5F) * (1 - value));
        table[index] = static_cast<cmsUInt16Number>(65'535 * cmsEvalToneCurveFloat(srgb, value + bend));
    }
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        cmsBuildTabulatedToneCurve16(nullptr, static_cast<cmsUInt32Number>(table.size()), table.data()),
        cmsFreeToneCurve);
    for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag})
        cmsWriteTag(profile.get(), tag, curve.get());
    return bytesOf(profile);
}

std::string wideProfile()
{
    return describeColours(ProfileSpace::Rgb, {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046}, 1.8,
                           "Wide");
}

std::string linearGreyProfile()
{
    return describeColours(ProfileSpace::Grey, srgbChromaticities, 1.0, "Linear grey");
}

} // namespace satin::test
