#include "recipes/presets.h"

#include "app/support/expectations.h"

namespace satin::test {
namespace {

const Edit layered{{{SurfaceBlur{3, std::nullopt}}, {SurfaceBlur{7, 125}, {80}, {}, "Skin"}}};

TEST(Presets, TheBuiltInOnesAreValidAndFoundByNameOrTitle)
{
    const TemporaryFolder folder;
    const Presets presets(folder / "none");
    ASSERT_EQ(presets.list().size(), 10U);
    for (const Preset& preset : presets.list()) {
        EXPECT_NO_THROW(preset.edit.validate());
        EXPECT_EQ(presets.find(preset.title.text()).edit, presets.find(preset.name).edit);
    }
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { presets.find("skni"); }), HasSubstr("skin, noise"));
}

TEST(Presets, TheUsersOwnTakeAnyName)
{
    const TemporaryFolder folder;
    const Presets presets(folder / "presets");
    Edit masked = layered;
    masked.layers[1].mask = Mask({8, 8}, Mask::black);
    for (const std::string name : {"../up", "人像 50%", ".hidden", "a/b.json"}) {
        presets.save(name, masked);
        EXPECT_EQ(presets.list().back().name, name);
        EXPECT_EQ(presets.find(name).edit, layered);
        EXPECT_THAT(filesIn(folder.path()), ElementsAre(testing::MatchesRegex("presets/[^./][^/]*")));
        presets.remove(name);
    }
    presets.save("Mine", {});
    presets.save("MINE", layered);
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("presets/MINE.json"));
    for (const std::string& name : {std::string(" "), std::string("Skin"), std::string(300, 'n')})
        errorOf(Error::Kind::Usage, [&] { presets.save(name, {}); });
    errorOf(Error::Kind::Usage, [&] { presets.remove("skin"); });
}

TEST(Presets, AnySpellingFindsOneButTheExactOneWins)
{
    const TemporaryFolder folder;
    const Presets presets(folder.path());
    for (const char* name : {"color-noise", "Color Noise", "colour_noise"})
        EXPECT_EQ(presets.find(name).name, "colour-noise");
    EXPECT_EQ(presets.find("JPEG artifacts").name, "jpeg");

    presets.save("color-noise", layered);
    EXPECT_FALSE(presets.find("color-noise").builtIn);
    EXPECT_TRUE(presets.find("colour-noise").builtIn);
}

TEST(Presets, ADamagedOneIsNamedAndHidesNoOther)
{
    const TemporaryFolder folder;
    const Presets presets(folder.path());
    folder.write("bad.json", "{");
    presets.save("good", {});
    Notes problems;
    EXPECT_EQ(presets.list(&problems).back().name, "good");
    EXPECT_THAT(textsOf(problems), ElementsAre(HasSubstr("bad.json")));
}

} // namespace
} // namespace satin::test
