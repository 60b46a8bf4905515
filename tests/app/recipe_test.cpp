#include "files/recipe_files.h"

#include "app/support/expectations.h"
#include "base/text.h"
#include "recipes/layer_settings.h"

namespace satin::test {
namespace {

namespace fs = std::filesystem;

const fs::path fixtures = SATIN_SOURCES "/tests/app/fixtures";
const Layer everySetting{SurfaceBlur{7, 125, Mode::Luma, 2}, {80, {20, 200, 30}}};
constexpr Size maskSize{300, 9};

std::string refusalOfRecipe(std::string_view text)
{
    return errorOf(Error::Kind::Usage, [&] { parseRecipe(text); });
}

std::string withLayers(const std::string& layers)
{
    return R"({"version": 2, "layers": [)" + layers + "]}";
}

Layer paintedLayer(unsigned seed)
{
    return {.mask = Mask(noiseImage(maskSize, grey16, seed).view())};
}

void expectSameMasks(const Edit& read, const Edit& saved)
{
    ASSERT_EQ(read.layers.size(), saved.layers.size());
    for (std::size_t index = 0; index < saved.layers.size(); ++index)
        EXPECT_EQ(
            differences(read.layers[index].mask.toImage().view(), saved.layers[index].mask.toImage().view()),
            "");
}

// Every release must open these files as they are. Never edit them: add another for a new version.
TEST(Recipe, VersionOneOpensAsOneLayerAndIsWrittenAsItWas)
{
    const Edit edit = readRecipeAlone(fixtures / "recipe-version-1.json");
    EXPECT_EQ(edit, Edit{{everySetting}});
    EXPECT_EQ(edit.layers.at(0).mask.file(), fixtures / "mask.png");
    const std::string text = fileText(fixtures / "recipe-version-1.json");
    EXPECT_EQ(formatRecipe(parseRecipe(text)), text);
}

TEST(Recipe, VersionTwoOpens)
{
    Edit expected{{{.operation = SurfaceBlur{3, std::nullopt, Mode::Chroma}, .name = "Grain"}, everySetting}};
    expected.layers[1].visible = false;
    const Edit edit = readRecipeAlone(fixtures / "recipe-version-2.json");
    EXPECT_EQ(edit, expected);
    EXPECT_EQ(edit.layers.at(1).mask.file(), fixtures / "mask.png");
}

TEST(Recipe, AMissingKeyTakesItsDefault)
{
    EXPECT_EQ(parseRecipe(withLayers(R"({"operation": "surface-blur"}, {}, {"version": 1, "radius": 2})")),
              (Edit{{{SurfaceBlur{}}, {SurfaceBlur{}}, {SurfaceBlur{.radius = 2}}}}));
}

TEST(Recipe, EveryValueOfEveryParameterComesBack)
{
    for (const Operation& operation : allOperations()) {
        for (const auto& [parameter, standard] : settingsOf(Layer{operation})) {
            std::vector<Parameter::Value> values(parameter.allowsAuto ? 1 : 0);
            const int last = std::max(parameter.maximum, static_cast<int>(parameter.choices.size()) - 1);
            for (int value = parameter.minimum; value <= last; value += value < 100 ? 1 : 7)
                values.emplace_back(value);
            for (const Parameter::Value value : values) {
                Layer layer{operation};
                setFromText(layer, parameter, parameter.format(value));
                ASSERT_EQ(layer == Layer{operation}, value == standard);
                for (const Edit& edit : {Edit{{layer}}, Edit{{layer, everySetting}}})
                    ASSERT_EQ(parseRecipe(formatRecipe(edit)), edit) << formatRecipe(edit);
            }
        }
    }
}

TEST(Recipe, IsVersionTwoOnlyWhereVersionOneWouldLoseSomething)
{
    const std::string odd = "a \"b\" 写真.png";
    const std::string fitting = formatRecipe({{{.mask = Mask::named(odd)}}});
    EXPECT_THAT(fitting, HasSubstr("\"version\": 1"));
    EXPECT_EQ(parseRecipe(fitting).layers.at(0).mask.file(), odd);

    for (const Edit& edit : {Edit{}, Edit{{{.name = odd}}}, Edit{{{.visible = false}}},
                             Edit{std::vector(Edit::maximumLayers, everySetting)}}) {
        EXPECT_THAT(formatRecipe(edit), HasSubstr("\"version\": 2"));
        EXPECT_EQ(parseRecipe(formatRecipe(edit)), edit);
    }
    EXPECT_THAT(errorOf(Error::Kind::Usage, [] { formatRecipe({{paintedLayer(1)}}); }),
                HasSubstr("not been saved"));
}

TEST(Recipe, MovesTogetherWithItsMask)
{
    const TemporaryFolder folder;
    const Edit edit{{paintedLayer(1)}};
    writeMask(folder.write("job/masks/a.png", ""), edit.layers[0].mask);
    writeRecipe(folder.write("job/recipes/a.json", ""),
                {{{.mask = MaskFile(folder / "job/masks/a.png").readFor(maskSize)}}});
    EXPECT_THAT(filesIn(folder / "job"), ElementsAre("masks/a.png", "recipes/a.json"));
    fs::rename(folder / "job", folder / "moved");
    expectSameMasks(readRecipe(folder / "moved/recipes/a.json", maskSize), edit);
}

TEST(Recipe, AMaskThatLayersShareIsSavedOnceAndReadOnce)
{
    const TemporaryFolder folder;
    const Layer shared = paintedLayer(1);
    const Edit edit{{shared, paintedLayer(2), shared}};
    writeRecipe(folder / "a.json", edit);
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("a-mask-2.png", "a-mask.png", "a.json"));
    const Edit read = readRecipe(folder / "a.json", maskSize);
    expectSameMasks(read, edit);
    EXPECT_TRUE(read.layers.at(0).mask == read.layers.at(2).mask) << "they hold the very same tiles";
}

TEST(Recipe, SavingReplacesNoFileButTheRecipe)
{
    const TemporaryFolder folder;
    folder.write("a-mask.png", "unrelated");
    const Edit first{{paintedLayer(1)}};
    writeRecipe(folder / "a.json", first);
    fs::copy(folder / "a.json", folder / "copy.json");

    const Edit second{{paintedLayer(2), paintedLayer(3)}};
    const Edit saved = writeRecipe(folder / "a.json", second).value();
    EXPECT_EQ(folder.read("a-mask.png"), "unrelated");
    expectSameMasks(readRecipe(folder / "copy.json", maskSize), first);
    expectSameMasks(readRecipe(folder / "a.json", maskSize), second);

    const auto before = filesIn(folder.path());
    writeRecipe(folder / "a.json", saved);
    EXPECT_EQ(filesIn(folder.path()), before) << "masks that files hold are only named";
}

TEST(Recipe, AMaskWhoseFileHasChangedOrGoneIsSavedAnew)
{
    const TemporaryFolder folder;
    const Edit saved = writeRecipe(folder / "a.json", {{paintedLayer(1), paintedLayer(2)}}).value();
    writeMask(saved.layers[0].mask.file(), paintedLayer(3).mask);
    fs::remove(saved.layers[1].mask.file());
    writeRecipe(folder / "b.json", saved);
    expectSameMasks(readRecipe(folder / "b.json", maskSize), saved);
}

TEST(Recipe, IsSavedWithAllItsMasksOrNotAtAll)
{
    const TemporaryFolder folder;
    const Edit edit{{paintedLayer(1), paintedLayer(2)}};
    fs::create_directory(folder / "a.json");
    errorOf(Error::Kind::File, [&] { writeRecipe(folder / "a.json", edit); });
    std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(writeRecipe(folder / "b.json", edit, stop.get_token()));
    EXPECT_THAT(filesIn(folder.path()), IsEmpty());
}

TEST(Recipe, NamesAMaskThatIsMissingOrDoesNotFit)
{
    const TemporaryFolder folder;
    const fs::path recipe = folder.write("a.json", withLayers(R"({}, {"mask": "skin.png"})"));
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { readRecipe(recipe, maskSize); }),
                AllOf(HasSubstr("a.json: layer 2: "), HasSubstr("skin.png: cannot be read")));
    writeMask(folder / "skin.png", paintedLayer(1).mask);
    EXPECT_THAT(
        errorOf(Error::Kind::Usage,
                [&] {
                    readRecipe(recipe, {40, 30});
                }),
        AllOf(HasSubstr("layer 2: "), HasSubstr("skin.png: the mask is 300 x 9"), HasSubstr("40 x 30")));
}

TEST(Recipe, AMaskOfAnotherSizeIsRefusedByItsHeader)
{
    const TemporaryFolder folder;
    writeMask(folder / "whole.png", paintedLayer(1).mask);
    // Reading these pixels would give another error.
    folder.write("skin.png", folder.read("whole.png").substr(0, 500));
    const fs::path recipe = folder.write("a.json", withLayers(R"({"mask": "skin.png", "visible": false})"));
    EXPECT_THAT(errorOf(Error::Kind::Usage,
                        [&] {
                            readRecipe(recipe, {40, 30});
                        }),
                HasSubstr("the mask is 300 x 9"));
}

TEST(Recipe, FarTooManyKeysOrObjectsAreRefusedBeforeTheRestIsRead)
{
    std::string keys = R"({"version": 2)";
    std::string objects = R"({"version": 2, "layers": [{})";
    for (int index = 0; index < 80'000; ++index) {
        keys += ",\"" + std::to_string(index) + "\":0";
        objects += ",{}";
    }
    // Both are cut short, which would be the error at their ends.
    EXPECT_EQ(refusalOfRecipe(keys), "it is too large to be a recipe");
    EXPECT_EQ(refusalOfRecipe(objects), "it is too large to be a recipe");
}

TEST(Recipe, ASyntaxErrorGetsAPlainSentence)
{
    EXPECT_EQ(refusalOfRecipe("{\n  \"version\": 1,,\n}"),
              "it is not valid JSON: look for a missing or stray comma, quote or bracket at line 2, column "
              "16, or just before");
    EXPECT_EQ(refusalOfRecipe(R"({"version": 1)"), "it is not valid JSON: it ends too soon");
    EXPECT_EQ(refusalOfRecipe(R"({"version": 1e999})"), "it holds a number that is far too large");
}

TEST(Recipe, TakesTheSpellingsThatPeopleType)
{
    EXPECT_EQ(parseRecipe(R"({"Version": "2", "Layers": [{"Operation": "Surface Blur", "Radius": "7 px",
                  "threshold": "12,5", "amount": "80%", "MODE": "Luma", "passes": 2.0, "tones": "20, 200, 30"}]})"),
              Edit{{everySetting}});
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "radius": 2, "Radius": 3})"), HasSubstr("two spellings"));
}

TEST(Recipe, NamesWhatIsWrongWithALayer)
{
    EXPECT_THAT(refusalOfRecipe(withLayers(R"({}, {"operation": "sharpen", "halo": 1})")),
                HasSubstr("layer 2: the operation \"sharpen\" is unknown"));
    EXPECT_THAT(refusalOfRecipe(withLayers(R"({}, {}, {"halo": 1})")),
                HasSubstr("layer 3: the key \"halo\" is unknown"));
    EXPECT_THAT(refusalOfRecipe(withLayers(R"({"radius": 0})")), HasSubstr("layer 1: the radius"));
    EXPECT_THAT(refusalOfRecipe(withLayers(R"({"visible": "maybe"})")), HasSubstr("true or false"));
    EXPECT_THAT(refusalOfRecipe(withLayers(R"({"mask": {"png": "AAAA"}})")),
                HasSubstr("\"mask\" must be a name"));
    EXPECT_THAT(refusalOfRecipe(withLayers("7")), HasSubstr("layer 1: a layer must be a JSON object"));
    EXPECT_THAT(refusalOfRecipe(withLayers(joined(std::vector<std::string>(17, "{}"), ","))),
                HasSubstr("layer 17"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 2, "precision": 32, "layers": []})"),
                HasSubstr("the precision must be 16"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 2, "radius": 7})"), HasSubstr("\"radius\" is unknown"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 2})"), HasSubstr("needs the key \"layers\""));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "layers": []})"), HasSubstr("version 1 has no layers"));
}

TEST(Recipe, ReadsAsEditorsSaveIt)
{
    const Edit expected{{{SurfaceBlur{7, 75}}}};
    const std::string text =
        "{\r\n\t\"version\": 1.0, // first\r\n\t\"radius\": 7.0,\r\n\t\"threshold\": \"7,5\"\r\n}\r\n";
    std::string wide = "\xff\xfe";
    for (const char letter : text)
        wide.append({letter, '\0'});
    for (const std::string& saved : {text, "\xef\xbb\xbf" + text, wide})
        EXPECT_EQ(parseRecipe(saved), expected);
}

TEST(Recipe, NamesWhatIsWrong)
{
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "raduis": 7})"), HasSubstr("\"raduis\" is unknown"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "tones": {"lo": 7}})"), HasSubstr("\"lo\""));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "tones": {"low": 7, "high": 3}})"),
                HasSubstr("low no higher"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "radius": 7.5})"),
                AllOf(HasSubstr("radius"), HasSubstr("7.5")));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "amount": null})"),
                AllOf(HasSubstr("amount"), HasSubstr("null")));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "mask": 3})"), HasSubstr("mask"));
    EXPECT_THAT(refusalOfRecipe(R"({"version": 1, "mode": "rgb", "mode": "luma"})"),
                HasSubstr("\"mode\" is given twice"));
    EXPECT_THAT(refusalOfRecipe(R"({"sharpen": 3, "version": 4})"), HasSubstr("version 4"));
    EXPECT_THAT(refusalOfRecipe(R"({"radius": 7})"), HasSubstr("\"version\" is missing"));
    EXPECT_THAT(refusalOfRecipe("{\n\"version\": 1,\n}"), HasSubstr("line 3"));
    EXPECT_THAT(refusalOfRecipe("[]"), HasSubstr("JSON object"));
    EXPECT_THAT(refusalOfRecipe(std::string(100'000, '[')), HasSubstr("nested"));
}

} // namespace
} // namespace satin::test
