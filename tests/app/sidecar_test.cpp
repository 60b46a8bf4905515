// The sidecar's format.

#include "app/support/expectations.h"
#include "recipes/mask_json.h"
#include "recipes/recipe.h"

namespace satin::test {
namespace {

constexpr Size pictureSize{300, 140};

/// Whole tiles that are flat, one that slopes, and cut ones that wrap around 16 bits.
Image maskPixels()
{
    return drawImage(pictureSize, grey16, [](Point point, int) {
        if (point.x < 128)
            return point.y < 128 ? 65'535 : 1234;
        return point.x < 256 ? point.x * 200 + point.y * 3 : (point.x * point.y * 97) % 65'536;
    });
}

Edit wholeEdit(DenoiseMethod method = DenoiseMethod::Auto)
{
    return {{{.operation = Denoise{.luminance = 80, .method = method}, .flatArea = Rect{4, 5, 40, 50}},
             {SurfaceBlur{20, std::nullopt, Mode::Luma, 2},
              {70, {10, 200, 5}},
              Mask(maskPixels().view()),
              "皮肤"},
             {.mask = Mask(pictureSize, Mask::black), .visible = false}},
            Precision::Sixteen};
}

std::string textOf(const Edit& edit, Size size = pictureSize)
{
    MaskEncoder encoder;
    return formatSidecar(edit, {PictureIdentity{size}}, encoder);
}

void expectSame(Edit found, Edit expected)
{
    ASSERT_EQ(found.layers.size(), expected.layers.size());
    for (std::size_t index = 0; index < found.layers.size(); ++index) {
        const Mask mask = std::exchange(found.layers[index].mask, {});
        const Mask wanted = std::exchange(expected.layers[index].mask, {});
        ASSERT_EQ(mask.exists(), wanted.exists());
        EXPECT_EQ(mask.exists() ? differences(mask.toImage().view(), wanted.toImage().view()) : "", "");
    }
    EXPECT_EQ(found, expected);
}

TEST(Sidecar, TheFirstFormatStillOpens)
{
    const Sidecar sidecar = readSidecar(SATIN_SOURCES "/tests/app/fixtures/sidecar-version-2.satin");
    EXPECT_EQ(sidecar.label, SidecarLabel{PictureIdentity{pictureSize}});
    expectSame(sidecar.edit, wholeEdit(DenoiseMethod::Classic));
}

TEST(Sidecar, HoldsTheMarksThatARecipeLeavesOut)
{
    const Edit edit{.layers = {Layer{}}, .marks = {{"Sky \"天\"", {1, 2, 30, 40}}, {"", {5, 6, 1, 1}}}};
    EXPECT_EQ(parseRecipe(textOf(edit)), edit);
    EXPECT_EQ(formatRecipe(edit), formatRecipe({edit.layers}));
    for (const auto& [marks, words] : {std::pair{"7", "must be a list"},
                                       {R"([{"name": "a"}])", "a name and a region"},
                                       {R"([{"region": "1,2"}])", "X,Y,W,H"},
                                       {R"([{"region": "1,2,3,4", "size": 1}])", "\"size\" is unknown"}}) {
        const std::string text = R"({"version": 2, "layers": [], "marks": )" + std::string(marks) + "}";
        EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { parseRecipe(text); }), HasSubstr(words));
    }
}

TEST(Sidecar, HoldsAnyMaskExactly)
{
    for (const Size size : {Size{1, 1}, Size{128, 128}, Size{129, 257}, Size{1500, 700}}) {
        const Edit edit{{{.mask = Mask(noiseImage(size, grey16, 1).view())}}};
        expectSame(parseRecipe(textOf(edit, size)), edit);
    }
}

TEST(Sidecar, AnEncoderThatRemembersTilesGivesTheSameText)
{
    MaskEncoder encoder;
    Edit edit = wholeEdit();
    for (int round = 0; round < 4; ++round) {
        EXPECT_EQ(formatSidecar(edit, {PictureIdentity{pictureSize}}, encoder), textOf(edit));
        edit.layers[1].mask = edit.layers[1].mask.inverted();
        edit.layers[2].mask.setTile(round, std::make_shared<Mask::Tile>(*edit.layers[1].mask.tile(1)));
    }
}

TEST(Sidecar, LayersThatSharedAMaskShareItAgain)
{
    const Layer layer{.mask = Mask(maskPixels().view())};
    const Edit edit = parseRecipe(textOf({{layer, layer}}));
    EXPECT_TRUE(edit.layers[0].mask.exists() && edit.layers[0].mask == edit.layers[1].mask);
}

TEST(Sidecar, NoDamageToATileIsReadSilently)
{
    const std::string text = textOf(wholeEdit());
    const std::size_t start = text.find("\"KLUv") + 1;
    const std::size_t end = text.find('"', start);
    ASSERT_GT(end - start, 20U);
    int refused = 0;
    for (std::size_t at = start; at < end; ++at) {
        std::string damaged = text;
        damaged[at] = damaged[at] == 'A' ? 'B' : 'A';
        try {
            expectSame(parseRecipe(damaged), wholeEdit());
        } catch (const Error& error) {
            EXPECT_STREQ(error.what(), "layer 2: the mask is damaged");
            ++refused;
        }
    }
    EXPECT_GT(refused, 10);

    for (const char* tiles : {"[]", "[0, 0]", "[65536]", "[-1]", "[1.5]", "[null]", "[\"\"]", "7"}) {
        const std::string bad =
            R"({"version": 2, "picture": {"width": 9, "height": 9}, "layers": [{"mask": {"tiles": )" +
            std::string(tiles) + "}}]}";
        EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { parseRecipe(bad); }), HasSubstr("the mask is damaged"))
            << tiles;
    }
}

} // namespace
} // namespace satin::test
