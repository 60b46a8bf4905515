// Results that replace their sources, and the edits of pictures that have been renamed.

#include "cli/program.h"
#include "sidecars/edit_store.h"
#include "support/reference.h"

#include <sys/stat.h>

#include <csignal>

namespace satin::test {
namespace {

namespace fs = std::filesystem;

class InPlace : public Program {
protected:
    InPlace()
    {
        for (const unsigned seed : {1, 2, 3})
            save(pathOf(seed), sourceOf(seed));
    }

    static std::string pathOf(unsigned seed) { return "shoot/" + std::to_string(seed) + ".png"; }
    static Image sourceOf(unsigned seed) { return sceneImage({64, 48}, rgb8, seed); }

    void edit(unsigned seed, int radius) const
    {
        EditStore(DataFolder(dataHome / "satin/edits"))
            .write(identifyPicture(folder / pathOf(seed)), {{{SurfaceBlur{radius}}}},
                   EditStore::Place::BesidePicture);
    }

    void expectBlurredOnce(const std::string& name, unsigned seed, int radius = SurfaceBlur().radius) const
    {
        EXPECT_EQ(differences(load(name).view(), referenceBlur(sourceOf(seed).view(), {radius}).view()), "")
            << name;
    }
};

TEST_F(InPlace, AnEditThatIsInThePixelsIsNotAppliedAgain)
{
    edit(1, 3);
    folder.write("shoot/2.png.satin", R"({"version": 1, "radius": 4})");
    EXPECT_THAT(succeed("apply shoot -o shoot/ --overwrite").errors, HasSubstr("2 done, 1 unedited"));
    EXPECT_THAT(filesIn(folder / "shoot"), ElementsAre("1.png", "2.png", "3.png"));
    EXPECT_THAT(succeed("apply shoot -o shoot/ --overwrite").errors, HasSubstr("0 done, 3 unedited"));
    expectBlurredOnce(pathOf(1), 1, 3);
    expectBlurredOnce(pathOf(2), 2, 4);
}

TEST_F(InPlace, AnEditThatWasNotAppliedStaysWithItsPicture)
{
    edit(1, 3);
    succeed("denoise shoot -o shoot/ --overwrite");
    EXPECT_THAT(succeed("apply shoot -o out/").errors, HasSubstr("1 done, 2 unedited"));
}

TEST_F(InPlace, ABatchThatWasStoppedIsFinishedAndNothingIsFilteredTwice)
{
    for (const int signal : {SIGINT, SIGKILL}) {
        for (const std::string option : {"--overwrite", "--skip-existing"}) {
            for (const unsigned seed : {1, 2, 3}) {
                fs::remove(folder / pathOf(seed));
                save(pathOf(seed), sourceOf(seed));
            }
            // Nobody writes to these pipes, so every reader waits at one and never gets to the last picture.
            Words arguments = wordsOf("blur --device builtin --json --overwrite -o shoot shoot/1.png");
            for (int index = 0; index < 16; ++index)
                mkfifo((folder / arguments.emplace_back("waiting" + std::to_string(index) + ".png")).c_str(),
                       0600);
            Process process(command(arguments + wordsOf("shoot/2.png shoot/3.png")));
            process.awaitLine();
            kill(process.id(), signal);
            process.wait();
            EXPECT_EQ(differences(load(pathOf(3)).view(), sourceOf(3).view()), "");

            EXPECT_THAT(succeed("blur shoot -o shoot/ " + option).errors, HasSubstr("2 done, 1 skipped"));
            for (const unsigned seed : {1, 2, 3})
                expectBlurredOnce(pathOf(seed), seed);
            EXPECT_THAT(filesIn(dataHome.path()), IsEmpty());
        }
    }
}

TEST_F(InPlace, SkipExistingReplacesOnlyWhatTheStoppedBatchWasAllowedTo)
{
    folder.write("shoot/bad.png", "no picture");
    EXPECT_EQ(run(wordsOf("blur shoot -o shoot/ --overwrite")).status, 1);
    fs::remove(folder / "shoot/bad.png");
    save("shoot/new.png", sourceOf(4));
    EXPECT_THAT(succeed("blur shoot -o shoot/ --skip-existing").errors, HasSubstr("0 done, 4 skipped"));
    EXPECT_EQ(differences(load("shoot/new.png").view(), sourceOf(4).view()), "");
    // Once a batch is finished, the same command means another pass.
    EXPECT_THAT(succeed("blur shoot -o shoot/ --overwrite").errors, HasSubstr("4 done"));
}

TEST_F(InPlace, ApplyFindsTheEditsOfRenamedPicturesAndNumbersWithoutGaps)
{
    edit(1, 3);
    edit(3, 4);
    fs::rename(folder / pathOf(1), folder / "shoot/4.png");
    fs::rename(folder / pathOf(2), folder / pathOf(1));
    EXPECT_THAT(succeed("apply shoot -o out/ --name trip-{number}").errors,
                HasSubstr("1.png.satin was made for other pixels"));
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("trip-001.png", "trip-002.png"));
    expectBlurredOnce("out/trip-001.png", 3, 4);
    expectBlurredOnce("out/trip-002.png", 1, 3);
}

} // namespace
} // namespace satin::test
