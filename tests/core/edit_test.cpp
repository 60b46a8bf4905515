// Edits as values: the tables of parameters, footprints, masks, and what is refused.

#include "core/errors.h"
#include "edit/edit.h"
#include "operation/chain.h"
#include "support/test_images.h"

#include <set>

namespace satin::test {
namespace {

TEST(Operations, EachIsFoundByItsNameAndStartsAtItsStandardSettings)
{
    for (const Operation& operation : allOperations()) {
        EXPECT_EQ(operationNamed(nameOf(operation)), operation);
        std::set<std::string_view> keys{"operation", "amount", "tones", "mask", "name", "visible"};
        for (const auto& [parameter, value] : settingsOf(operation)) {
            EXPECT_TRUE(keys.insert(parameter.key).second) << parameter.key;
            EXPECT_EQ(value, parameter.standard) << parameter.key;
            EXPECT_TRUE(parameter.allows(value)) << parameter.key;
        }
    }
    EXPECT_EQ(operationNamed(" Surface Blur"), Operation(SurfaceBlur{}));
    EXPECT_ERROR(operationNamed("sharpen"), "\"sharpen\" is unknown; this Satin has surface-blur");
}

TEST(Operations, EveryValueOfEveryParameterSurvivesBeingWrittenAndSet)
{
    for (Operation operation : allOperations()) {
        for (const Setting& setting : settingsOf(operation)) {
            const Parameter& parameter = setting.parameter;
            const int last = parameter.choices.empty() ? parameter.maximum
                                                       : static_cast<int>(parameter.choices.size()) - 1;
            for (int value = parameter.minimum; value <= last; ++value) {
                setValue(operation, parameter.key, parameter.parse(parameter.format(value)));
                ASSERT_EQ(valueOf(operation, parameter.key), value) << parameter.key;
            }
            EXPECT_ERROR(setValue(operation, parameter.key, last + 1), parameter.noun.text() + " must be");
            EXPECT_ERROR(setValue(operation, parameter.key, parameter.minimum - 1), " must be");
            EXPECT_EQ(parameter.allows(std::nullopt), parameter.allowsAuto);
        }
        EXPECT_ERROR(valueOf(operation, "sigma"), "has no setting \"sigma\"");
    }
}

TEST(Parameters, ReadTheSpellingsThatPeopleType)
{
    const Parameter& radius = *findParameter(SurfaceBlur{}, "radius");
    for (const char* text : {"7", " 7.0 ", "7,0", "+7", "7.00"})
        EXPECT_EQ(radius.parse(text), 7) << text;
    for (const char* text : {"7.5", "1,000", "auto", "7%", "", "1e99"})
        EXPECT_ERROR(radius.parse(text), "the radius must be a whole number from 1 to 100");
    EXPECT_EQ(findParameter(SurfaceBlur{}, "threshold")->parse(" Auto"), std::nullopt);
    EXPECT_EQ(Blend::amountParameter().parse("60.0 %"), 60);
    EXPECT_EQ(parseTonalRange("10.0,200"), (TonalRange{.low = 10, .high = 200}));
}

TEST(Footprints, StartOnTheirGridAndStayInsideTheImage)
{
    const Size size{100, 80};
    EXPECT_EQ((Footprint{.margin = 5}.inputFor({20, 2, 78, 10}, size)), (Rect{15, 0, 85, 17}));
    EXPECT_EQ((Footprint{.margin = 5, .grid = 8}.inputFor({20, 21, 10, 10}, size)), (Rect{8, 16, 27, 20}));
}

TEST(Footprints, OfAChainCoverAllThatItsLinksRead)
{
    const Size size{300, 300};
    const std::vector<Footprint> links{{3, 1}, {2, 16}, {7, 1}, {1, 4}};
    for (int corner = 0; corner < 100; ++corner) {
        const Rect rect{corner, 2 * corner, 9, 5};
        const Rect whole = footprintOf(links).inputFor(rect, size);
        ASSERT_TRUE(whole.contains(links[0].inputFor(outputsFor(links, rect, size)[0], size))) << corner;
        ASSERT_EQ(whole.x % 16 + whole.y % 16, 0) << corner;
    }
}

TEST(Masks, ReadAsTheyWereGivenAtAnySizeAndPlace)
{
    for (const PixelFormat format : {grey8, grey16}) {
        const Image grey = noiseImage({300, 270}, format, 1);
        const Mask mask(grey.view());
        for (const int halvings : {0, 1, 3, 7}) {
            const Rect whole = reduced(grey.bounds(), halvings);
            const Rect part{whole.width / 3, whole.height / 4, whole.width - whole.width / 3,
                            whole.height / 2};
            Image actual(part.size(), Mask::format);
            mask.read(halvings, part.origin(), actual.edit());
            const Image expected = drawImage(part.size(), Mask::format, [&](Point point, int) {
                const Point place{(part.x + point.x) << halvings, (part.y + point.y) << halvings};
                return grey.view().sample(place, 0) * (Mask::white / format.maximum());
            });
            EXPECT_EQ(differences(actual.view(), expected.view()), "") << halvings;
        }
    }
}

TEST(Masks, KeepFlatTilesOnceAndForgetTheirFileWhenChanged)
{
    Mask mask(drawImage({512, 128}, grey8, [](Point point, int) { return point.x < 256 ? 0 : 255; }).view());
    EXPECT_EQ(mask.tile(0), mask.tile(1));
    EXPECT_EQ(mask.tile(2), mask.tile(3));
    mask.setFile("skin.png");
    EXPECT_EQ(mask.inverted().file(), "");
    mask.setTile(0, std::make_shared<Mask::Tile>());
    EXPECT_EQ(mask.file(), "");
}

TEST(Edits, NameTheLayerThatIsWrong)
{
    Edit edit{std::vector<Layer>(Edit::maximumLayers)};
    EXPECT_NO_THROW(edit.validate({8, 6}));
    edit.layers[2].mask = Mask({8, 5}, Mask::white);
    EXPECT_ERROR(edit.validate({8, 6}), "layer 3: the mask is 8 x 5 pixels but the picture is 8 x 6");
    edit.layers[1].mask.setFile("skin.png");
    EXPECT_ERROR(edit.validate({8, 6}), "layer 2: the mask skin.png is named but has not been read");
    edit.layers[1].blend.amount = 101;
    EXPECT_ERROR(edit.validate(), "layer 2: the amount must be");
    edit.layers.emplace_back();
    EXPECT_ERROR(edit.validate(), "no room for layer 17");
}

TEST(Edits, MeasureEveryAutoOnTheSource)
{
    const Image source = sceneImage({90, 70}, rgb8, 2);
    const Edit edit{{{SurfaceBlur{9, 400}}, {SurfaceBlur{3, std::nullopt}}}};
    EXPECT_FALSE(isMeasured(edit.layers[1].operation));
    EXPECT_EQ(edit.measuredOn(source.view()),
              (Edit{{{SurfaceBlur{9, 400}}, {SurfaceBlur{3, autoThreshold(source.view(), 3)}}}}));
}

TEST(CodedMessages, FillInTheirArgumentsOnceAndInAnyOrder)
{
    const Message message = about("100%2.jpg", Message("test-size", "%1 x %2 is 5% too large", 3, 4));
    EXPECT_EQ(message.text(), "100%2.jpg: 3 x 4 is 5% too large");
    EXPECT_EQ(message.text(
                  [](const Message& part) { return part.code == "test-size" ? "%2 by %1" : part.wording; }),
              "100%2.jpg: 4 by 3");
}

} // namespace
} // namespace satin::test
