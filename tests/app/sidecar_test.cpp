// The sidecar's format, and the store that finds and writes sidecars.

#include "app/support/expectations.h"
#include "base/text.h"
#include "recipes/recipe.h"
#include "sidecars/edit_store.h"

#include <sys/fsuid.h>
#include <unistd.h>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using Place = EditStore::Place;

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

Edit wholeEdit()
{
    return {{{.operation = Denoise{80}, .flatArea = Rect{4, 5, 40, 50}},
             {SurfaceBlur{20, std::nullopt, Mode::Luma, 2},
              {70, {10, 200, 5}},
              Mask(maskPixels().view()),
              "皮肤"},
             {.mask = Mask(pictureSize, Mask::black), .visible = false}},
            Precision::Sixteen};
}

Edit plainEdit(int radius)
{
    return {{{SurfaceBlur{radius}}}};
}

std::string textOf(const Edit& edit, Size size = pictureSize)
{
    MaskEncoder encoder;
    return formatSidecar(edit, size, encoder);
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
    EXPECT_EQ(sidecar.picture, pictureSize);
    expectSame(sidecar.edit, wholeEdit());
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
        EXPECT_EQ(formatSidecar(edit, pictureSize, encoder), textOf(edit));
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

/// While it lives, this thread may not write in the folder, even if it is root's.
class ReadOnly {
public:
    ReadOnly(const TemporaryFolder& root, fs::path folder) : m_folder(std::move(folder))
    {
        constexpr uid_t nobody = 65'534;
        fs::permissions(root.path(), fs::perms::all);
        fs::permissions(m_folder, fs::perms(0555));
        setfsuid(nobody);
    }
    ~ReadOnly()
    {
        setfsuid(geteuid());
        std::error_code ignored;
        fs::permissions(m_folder, fs::perms::owner_all, ignored);
    }

    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;

private:
    fs::path m_folder;
};

class Store : public testing::Test {
protected:
    Place write(const Edit& edit, Place wanted = Place::BesidePicture)
    {
        return store.write(picture, pictureSize, edit, wanted);
    }
    /// As another run would.
    std::optional<Edit> read() const { return EditStore(folder / "data").read(picture, pictureSize); }

    TemporaryFolder folder;
    fs::path picture = folder.write("shoot/a.jpg", "pixels");
    EditStore store{folder / "data"};
};

TEST_F(Store, AnEditIsOneFileBesideItsPictureUntilItIsRemoved)
{
    EXPECT_EQ(read(), std::nullopt);
    EXPECT_EQ(write(wholeEdit()), Place::BesidePicture);
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("shoot/a.jpg", "shoot/a.jpg.satin"));
    expectSame(read().value(), wholeEdit());
    store.remove(picture, pictureSize);
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("shoot/a.jpg"));
    EXPECT_EQ(folder.read("shoot/a.jpg"), "pixels");
}

TEST_F(Store, TheLastEditCountsWhereverItWent)
{
    write(plainEdit(1));
    EXPECT_EQ(write(plainEdit(2), Place::DataFolder), Place::DataFolder);
    EXPECT_EQ(read(), plainEdit(2));
    write(plainEdit(3));
    EXPECT_EQ(read(), plainEdit(3));
    EXPECT_THAT(filesIn(folder / "data"), IsEmpty());
}

TEST_F(Store, AReadOnlyFolderCanBeEditedAndReset)
{
    write(plainEdit(1));
    const ReadOnly readOnly(folder, folder / "shoot");
    EXPECT_EQ(write(plainEdit(2)), Place::DataFolder);
    EXPECT_EQ(read(), plainEdit(2));
    store.remove(picture, pictureSize);
    EXPECT_EQ(read(), std::nullopt);
    write(plainEdit(3));
    EXPECT_EQ(read(), plainEdit(3));
}

TEST_F(Store, ANameWithNoRoomForTheExtensionGoesToTheDataFolder)
{
    picture = folder.write("shoot/" + std::string(250, 'a') + ".jpg", "pixels");
    EXPECT_EQ(write(plainEdit(2)), Place::DataFolder);
    EXPECT_EQ(read(), plainEdit(2));
}

TEST_F(Store, ASidecarThatCannotBeUsedIsNamedAndNeverReplaced)
{
    const std::string whole = textOf(wholeEdit());
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {whole.substr(0, whole.size() / 2), "not valid JSON"},
             {"", "not valid JSON"},
             {R"({"version": 3, "layers": []})", "update Satin"},
             {R"({"version": 2, "layers": [{"operation": "sharpen"}]})", "sharpen"},
             {textOf(plainEdit(1), {140, 300}),
              "made for 140 x 300 pixels, and the picture now has 300 x 140"}}) {
        // The sidecar that this store wrote last is no safer than any other.
        fs::remove(sidecarOf(picture));
        write(plainEdit(1));
        folder.write("shoot/a.jpg.satin", text);
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { read(); }),
                    AllOf(HasSubstr("a.jpg.satin"), HasSubstr(cause)));
        EXPECT_EQ(write(plainEdit(2)), Place::DataFolder);
        EXPECT_EQ(read(), plainEdit(2));
        store.remove(picture, pictureSize);
        EXPECT_TRUE(exists(sidecarOf(picture)) && folder.read("shoot/a.jpg.satin") == text);
    }
}

TEST_F(Store, ADamagedSidecarInTheDataFolderIsSetAside)
{
    write(plainEdit(1), Place::DataFolder);
    const fs::path kept = store.find(picture);
    writeFile(kept, "{ damaged");
    write(plainEdit(2), Place::DataFolder);
    EXPECT_EQ(read(), plainEdit(2));
    EXPECT_EQ(fileText(kept.parent_path() / "a.jpg-2.satin"), "{ damaged");
}

} // namespace
} // namespace satin::test
