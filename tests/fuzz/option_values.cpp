// Every parser of typed values gets the same text. What one accepts must pass the engine's own checks.

#include "figures/statistics_text.h"
#include "files/writing.h"
#include "fuzz/fuzz.h"
#include "recipes/layer_settings.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace satin;
    using test::require;
    const std::string_view text = test::textOf(data, size);
    const auto read = [&](auto parse) { return test::unlessRefused([&] { return parse(text); }); };

    for (const Operation& operation : allOperations()) {
        Layer layer{operation};
        for (const Setting& setting : settingsOf(layer)) {
            const Parameter& parameter = setting.parameter;
            if (const auto value = test::unlessRefused([&] { return parameter.parse(text); })) {
                require(parameter.parse(parameter.format(*value)) == *value);
                setFromText(layer, parameter, text);
            }
        }
        layer.blend.tones = read(parseTonalRange).value_or(TonalRange{});
        Edit{{layer}}.validate();
    }

    if (const auto weights = read(Weights::parse)) {
        weights->validate();
        require(Weights::parse(weights->name()) == *weights);
    }
    if (const auto region = read(parseRegion);
        region && !region->empty() && Rect::of({99, 99}).contains(*region))
        require(region->area() <= 99 * 99);
    const int quality = read(parseQuality).value_or(1);
    require(quality >= 1 && quality <= 100);
    require(static_cast<int>(read(parseDepth).value_or(Depth::Eight)) % 8 == 0);
    require(canWrite(read(parseOutputFormat).value_or(FileFormat::Png)));
    require(csvText(text).find_first_of("=+-@") != 0);
    return 0;
}
