// Every parser of typed values gets the same text. What one accepts must pass the engine's own checks.

#include "fuzz/fuzz.h"
#include "io/recipe.h"
#include "io/statistics_text.h"
#include "io/writing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    using test::require;
    const std::string_view text = test::textOf(data, size);
    const auto read = [&](auto parse) { return test::unlessRefused([&] { return parse(text); }); };

    const Settings usual;
    const Settings settings{{read(parseRadius).value_or(1), read(parseThreshold).value_or(1)},
                            read(parseMode).value_or(usual.mode),
                            read(parsePasses).value_or(usual.passes),
                            read(parseAmount).value_or(usual.amount),
                            read(parseTonalRange).value_or(usual.tones)};
    settings.validate();
    require(parseThreshold(formatThreshold(settings.blur.thresholdTenths)) == settings.blur.thresholdTenths);

    if (const auto weights = read(Weights::parse)) {
        weights->validate();
        require(Weights::parse(weights->name()) == *weights);
    }
    if (const auto region = read(parseRegion);
        region && !region->empty() && Rect::of({99, 99}).contains(*region))
        require(region->area() <= 99 * 99);
    const int quality = read(io::parseQuality).value_or(1);
    require(quality >= 1 && quality <= 100);
    require(static_cast<int>(read(io::parseDepth).value_or(Depth::Eight)) % 8 == 0);
    require(io::canWrite(read(io::parseOutputFormat).value_or(io::FileFormat::Png)));
    require(io::csvText(text).find_first_of("=+-@") != 0);
    return 0;
}
