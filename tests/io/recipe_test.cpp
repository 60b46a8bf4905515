#include "io/recipe.h"

#include "io/presets.h"
#include "io/support/expectations.h"

namespace satin::test {
namespace {

const std::filesystem::path fixtures = SATIN_FIXTURES;
const Settings everySetting{{7, 125}, Mode::Luma, 2, 80, {20, 200, 30}};

std::string refusalOf(std::string_view text)
{
    return errorOf(Error::Kind::Usage, [&] { io::parseRecipe(text); });
}

// Every release must open this file as it is. Never edit it: add another for a new version.
TEST(Recipe, VersionOneOpens)
{
    EXPECT_EQ(io::readRecipe(fixtures / "recipe-version-1.json"),
              (io::Recipe{everySetting, false, fixtures / "mask.png"}));
}

TEST(Recipe, ComesBackAsWritten)
{
    for (int tenths = 1; tenths <= BlurSettings::maximumThresholdTenths; tenths += 7) {
        const io::Recipe recipe{{.blur = {3, tenths}}};
        ASSERT_EQ(io::parseRecipe(io::formatRecipe(recipe)), recipe);
    }
    for (const io::Recipe& recipe :
         {io::Recipe{everySetting, false, "a \"b\" 写真.png"}, {.autoThreshold = true}})
        EXPECT_EQ(io::parseRecipe(io::formatRecipe(recipe)), recipe);
}

TEST(Recipe, MovesTogetherWithItsMask)
{
    const TemporaryFolder folder;
    io::writeRecipe(folder.write("job/recipes/a.json", ""),
                    {.mask = folder.write("job/masks/a.png", "the mask")});
    std::filesystem::rename(folder / "job", folder / "moved");
    EXPECT_EQ(folder.read(io::readRecipe(folder / "moved/recipes/a.json").mask), "the mask");
}

TEST(Recipe, ReadsAsEditorsSaveIt)
{
    const io::Recipe expected{{.blur = {7, 75}}};
    const std::string text =
        "{\r\n\t\"version\": 1.0, // first\r\n\t\"radius\": 7.0,\r\n\t\"threshold\": \"7,5\"\r\n}\r\n";
    std::string wide = "\xff\xfe";
    for (const char letter : text)
        wide.append({letter, '\0'});
    for (const std::string& saved : {text, "\xef\xbb\xbf" + text, wide})
        EXPECT_EQ(io::parseRecipe(saved), expected);
}

TEST(Recipe, NamesWhatIsWrong)
{
    EXPECT_THAT(refusalOf(R"({"version": 1, "raduis": 7})"), HasSubstr("\"raduis\" is unknown"));
    EXPECT_THAT(refusalOf(R"({"version": 1, "tones": {"lo": 7}})"), HasSubstr("\"lo\""));
    EXPECT_THAT(refusalOf(R"({"version": 1, "tones": {"low": 7, "high": 3}})"), HasSubstr("low no higher"));
    EXPECT_THAT(refusalOf(R"({"version": 1, "radius": 7.5})"), AllOf(HasSubstr("radius"), HasSubstr("7.5")));
    EXPECT_THAT(refusalOf(R"({"version": 1, "amount": null})"),
                AllOf(HasSubstr("amount"), HasSubstr("null")));
    EXPECT_THAT(refusalOf(R"({"version": 1, "mask": 3})"), HasSubstr("mask"));
    EXPECT_THAT(refusalOf(R"({"version": 1, "mode": "rgb", "mode": "luma"})"),
                HasSubstr("\"mode\" is given twice"));
    EXPECT_THAT(refusalOf(R"({"sharpen": 3, "version": 2})"), HasSubstr("version 2"));
    EXPECT_THAT(refusalOf(R"({"radius": 7})"), HasSubstr("\"version\" is missing"));
    EXPECT_THAT(refusalOf("{\n\"version\": 1,\n}"), HasSubstr("line 3"));
    EXPECT_THAT(refusalOf("[]"), HasSubstr("JSON object"));
    EXPECT_THAT(refusalOf(std::string(100'000, '[')), HasSubstr("nested"));
}

TEST(Presets, TheBuiltInOnesAreValidAndFoundByNameOrTitle)
{
    const TemporaryFolder folder;
    const io::Presets presets(folder / "none");
    ASSERT_EQ(presets.list().size(), 6U);
    for (const io::Preset& preset : presets.list()) {
        EXPECT_NO_THROW(preset.recipe.settings.validate());
        EXPECT_EQ(presets.find(preset.title).recipe, presets.find(preset.name).recipe);
    }
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { presets.find("skni"); }), HasSubstr("skin, noise"));
}

TEST(Presets, TheUsersOwnTakeAnyName)
{
    const TemporaryFolder folder;
    const io::Presets presets(folder / "presets");
    for (const std::string name : {"../up", "人像 50%", ".hidden", "a/b.json"}) {
        presets.save(name, {everySetting, false, "mask.png"});
        EXPECT_EQ(presets.list().back().name, name);
        EXPECT_EQ(presets.find(name).recipe, io::Recipe{everySetting});
        EXPECT_THAT(filesIn(folder.path()), ElementsAre(testing::MatchesRegex("presets/[^./][^/]*")));
        presets.remove(name);
    }
    presets.save("Mine", {});
    presets.save("MINE", {everySetting});
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("presets/MINE.json"));
    for (const std::string& name : {std::string(" "), std::string("Skin"), std::string(300, 'n')})
        errorOf(Error::Kind::Usage, [&] { presets.save(name, {}); });
    errorOf(Error::Kind::Usage, [&] { presets.remove("skin"); });
}

TEST(Presets, ADamagedOneIsNamedAndHidesNoOther)
{
    const TemporaryFolder folder;
    const io::Presets presets(folder.path());
    folder.write("bad.json", "{");
    presets.save("good", {});
    io::Notes problems;
    EXPECT_EQ(presets.list(&problems).back().name, "good");
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("bad.json")));
}

} // namespace
} // namespace satin::test
