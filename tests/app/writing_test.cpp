#include "files/writing.h"

#include "app/support/expectations.h"
#include "app/support/peers.h"
#include "export/losses.h"
#include "files/mask_file.h"
#include "files/reading.h"
#include "storage/output_file.h"

#include <sys/wait.h>

#include <csignal>

namespace satin::test {
namespace {

namespace fs = std::filesystem;

class Writing : public testing::Test {
protected:
    Notes write(const std::string& name, const View& pixels, const Metadata& metadata = {},
                WriteOptions options = {}) const
    {
        options.overwrite = true;
        return writePicture(folder / name, pixels, metadata, options).value();
    }

    Image read(const std::string& name) const { return std::move(readPicture(folder / name)->image); }

    static std::vector<std::string> everyName()
    {
        std::vector<std::string> names;
        for (const FileFormat format : writableFormats()) {
            if (format != FileFormat::Dng)
                names.push_back(std::string("a.").append(traitsOf(format).extensions.front()));
        }
        return names;
    }

    TemporaryFolder folder;
};

TEST_F(Writing, LosslessFormatsKeepEverySample)
{
    const std::vector<PixelFormat> all(allFormats.begin(), allFormats.end());
    const std::map<std::string, std::vector<PixelFormat>> held{{"a.png", all},
                                                               {"a.TIFF", all},
                                                               {"a.jxl", all},
                                                               {"a.bmp", {grey8, rgb8, rgba8}},
                                                               {"a.pnm", {grey8, rgb8, grey16, rgb16}},
                                                               {"a.webp", {rgb8, rgba8}}};
    for (const auto& [name, formats] : held) {
        for (const PixelFormat format : formats) {
            SCOPED_TRACE(name + " " + nameOf(format));
            const Image whole = noiseImage({50, 40}, format, 1);
            const View part = whole.view().cropped({3, 2, oddSize.width, oddSize.height});
            EXPECT_THAT(write(name, part, {}, {.quality = 100}), IsEmpty());
            EXPECT_EQ(differences(read(name).view(), part), "");
            // Debian's ImageMagick has no JPEG XL.
            EXPECT_EQ(name == "a.jxl" ? "" : differences(magickRead(folder / name, format).view(), part), "");
        }
    }
}

TEST_F(Writing, BandsAndStripsJoinUp)
{
    for (const Size size : {Size{1, 1}, {3001, 1100}, {1, 5000}}) {
        const Image image = sceneImage(size, rgb8, 2);
        for (const std::string name : {"a.png", "a.tif", "a.bmp", "a.ppm"}) {
            write(name, image.view());
            EXPECT_EQ(differences(read(name).view(), image.view()), "") << name << " " << size.width;
        }
    }
}

TEST_F(Writing, LossyFormatsStayCloseAndFollowTheQuality)
{
    const Image slope = slopeImage({64, 48}, rgb8);
    const View part = slope.view().cropped({3, 2, oddSize.width, oddSize.height});
    const Image scene = sceneImage({128, 128}, rgb8, 1);
    for (const std::string name : {"a.jpg", "a.webp", "a.avif", "a.jxl"}) {
        write(name, part);
        EXPECT_EQ(differences(read(name).view(), part, 8), "") << name;
        write(name, scene.view(), {}, {.quality = 95});
        const auto fine = fs::file_size(folder / name);
        write(name, scene.view(), {}, {.quality = 30});
        EXPECT_LT(2 * fs::file_size(folder / name), fine) << name;
    }
}

TEST_F(Writing, AvifKeepsTwelveBitsAndAlpha)
{
    const Image image = slopeImage({64, 48}, rgba16);
    EXPECT_THAT(textsOf(write("a.avif", image.view(), {}, {.quality = 100})),
                ElementsAre(HasSubstr("reduced to 12")));
    EXPECT_EQ(differences(read("a.avif").view(), image.view(), 100), "");
    const Image white = drawImage({16, 16}, rgba16, [](Point, int) { return 65'535; });
    write("a.avif", white.view());
    EXPECT_TRUE(isOpaque(read("a.avif").view()));
}

TEST_F(Writing, FlattensOntoWhiteAndRoundsToEightBits)
{
    const Image image = drawImage({3, 1}, greyAlpha16, [](Point point, int channel) {
        return channel == 0 ? 100 * 257 + 129 : point.x * 65'535 / 2;
    });
    EXPECT_THAT(textsOf(write("a.pgm", image.view(), {}, {.depth = Depth::Eight})),
                ElementsAre(HasSubstr("flattened onto white")));
    EXPECT_EQ(folder.read("a.pgm"), "P5\n3 1\n255\n\xff\xb2\x65");

    const Notes notes = write("a.jpg", image.view());
    EXPECT_THAT(textsOf(notes), ElementsAre(HasSubstr("reduced to 8"), HasSubstr("flattened")));
    EXPECT_EQ(messagesOf(foreseeLosses(image.view(), {}, {}, {"a.jpg"})), notes);
    EXPECT_THAT(write("a.jpg", drawImage({3, 1}, rgba8, [](Point, int) { return 255; }).view()), IsEmpty())
        << "nothing was transparent";
}

TEST_F(Writing, PnmFollowsItsExtension)
{
    write("a.ppm", drawImage({1, 1}, grey8, [](Point, int) { return 'a'; }).view());
    EXPECT_EQ(folder.read("a.ppm"), "P6\n1 1\n255\naaa");
    EXPECT_THAT(
        textsOf(
            write("a.pgm",
                  drawImage({1, 1}, rgb8, [](Point, int channel) { return channel == 1 ? 100 : 0; }).view())),
        ElementsAre(HasSubstr("converted to grey")));
    EXPECT_EQ(read("a.pgm").view().sample({0, 0}, 0), 72);
}

TEST_F(Writing, ConvertsToSrgbWhereNoProfileFits)
{
    const Image image = slopeImage(oddSize, rgb8);
    write("wide.png", image.view(), {.profile = wideProfile()});
    const Image linear = drawImage(oddSize, grey8, [](Point, int) { return 55; });
    for (const std::string name : {"a.bmp", "a.ppm"}) {
        EXPECT_THAT(textsOf(write(name, image.view(), {.profile = wideProfile()})),
                    ElementsAre(HasSubstr("converted to sRGB")));
        EXPECT_NE(differences(read(name).view(), image.view(), 10), "");
        EXPECT_EQ(differences(read(name).view(), readThumbnail(folder / "wide.png", 100)->view()), "");
    }
    EXPECT_THAT(textsOf(write("a.webp", linear.view(), {.profile = linearGreyProfile()}, {.quality = 100})),
                ElementsAre(HasSubstr("no grey profile")));
    EXPECT_NEAR(read("a.webp").view().sample({0, 0}, 2), 128, 1);
    EXPECT_EQ(readPicture(folder / "a.webp")->metadata.profile, "");
}

TEST_F(Writing, RefusesWhatCannotBeWritten)
{
    const Image image({20'000, 1}, grey8);
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { write("a.webp", image.view()); }),
                AllOf(HasSubstr("16383"), HasSubstr("20000 x 1")));
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { write("none/a.png", image.view()); }),
                HasSubstr("folder does not exist"));
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { write("a.gif", image.view()); }), HasSubstr("png, jpg"));
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { write("a.jpg", image.view(), {}, {.quality = 0}); }),
                HasSubstr("1 to 100"));
    EXPECT_THAT(filesIn(folder.path()), IsEmpty());
}

TEST_F(Writing, ACancelLeavesTheOldFileAndNothingElse)
{
    const Image image = sceneImage({200, 200}, rgb8, 1);
    for (const std::string& name : everyName()) {
        const auto path = folder.write(name, "old");
        std::stop_source stop;
        EXPECT_FALSE(writePicture(path, image.view(), {}, {.overwrite = true},
                                  {stop.get_token(), [&](double) { stop.request_stop(); }}));
        EXPECT_EQ(folder.read(name), "old");
    }
    EXPECT_EQ(filesIn(folder.path()).size(), everyName().size());
}

TEST_F(Writing, AKillLeavesTheOldFile)
{
    const auto path = folder.write("a.png", "old");
    const auto writeHalf = [&] {
        OutputFile file(path, {.overwrite = true});
        file.append("half of the new");
        std::raise(SIGKILL);
    };
    const pid_t child = fork();
    if (child == 0)
        writeHalf();
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_EQ(WTERMSIG(status), SIGKILL);
    EXPECT_EQ(folder.read("a.png"), "old");
}

TEST_F(Writing, NeverReplacesAFileThatAppearsMeanwhile)
{
    {
        OutputSet outputs;
        outputs.add(folder / "a.png", {}).append("mine");
        folder.write("a.png", "theirs");
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { outputs.commit(); }), HasSubstr("exists already"));
    }
    EXPECT_EQ(folder.read("a.png"), "theirs");
    EXPECT_THAT(filesIn(folder.path()), ElementsAre("a.png"));
}

TEST_F(Writing, ReplacingKeepsPermissionsAndLinks)
{
    constexpr auto ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    const std::string longest(255, 'n');
    fs::permissions(folder.write(longest, "old"), ownerOnly);
    fs::create_symlink(longest, folder / "link");
    writeFile(folder / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read(longest), "new");
    EXPECT_EQ(fs::status(folder / longest).permissions(), ownerOnly);
}

TEST_F(Writing, MasksComeBackExactlyAndAnyImageServesAsOne)
{
    const Image mask = noiseImage(oddSize, grey16, 1);
    writeMask(folder / "mask.png", Mask(mask.view()));
    EXPECT_EQ(differences(MaskFile(folder / "mask.png").readFor(mask.size()).toImage().view(), mask.view()),
              "");
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { writeMask(folder / "mask.jpg", Mask(mask.view())); }),
                HasSubstr("would change the mask"));

    write("painted.png", drawImage({3, 1}, rgba8, [](Point point, int channel) {
                             return channel == 3 ? 100 * point.x : 255;
                         }).view());
    const Image expected = drawImage({3, 1}, grey16, [](Point point, int) { return 257 * 100 * point.x; });
    EXPECT_EQ(differences(MaskFile(folder / "painted.png").readFor(expected.size()).toImage().view(),
                          expected.view()),
              "");
}

} // namespace
} // namespace satin::test
