#include "export/export.h"

#include "app/support/expectations.h"
#include "builtin/builtin_backend.h"
#include "files/reading.h"
#include "files/recipe_files.h"

#include <map>

namespace satin::test {
namespace {

namespace fs = std::filesystem;

/// An export with every kind of file: a result, a detail layer, a recipe and its painted mask.
class Exporting : public testing::Test {
protected:
    Exporting()
    {
        for (const char* name : {"low.png", "high.png", "edit.json"})
            folder.write(name, "old");
    }

    std::optional<Notes> run(const Control& control = {})
    {
        return Export({source->alias()}, edit, files).run(backend, control);
    }

    /// Every file and folder, hidden ones too, with a hash of its contents.
    std::map<fs::path, std::size_t> disk() const
    {
        std::map<fs::path, std::size_t> entries;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
            entries[entry.path()] =
                entry.is_directory() ? 0 : std::hash<std::string>()(folder.read(entry.path()));
        return entries;
    }

    void expectAllWritten()
    {
        Image expected(source->size(), source->format());
        render(backend, *source, readRecipe(files.recipe, source->size()), expected);
        EXPECT_EQ(differences(readPicture(files.result)->image.view(), expected.view()), "");
        EXPECT_EQ(readPicture(files.detail)->image.format(), rgb16);
        EXPECT_THAT(filesIn(files.result.parent_path()),
                    ElementsAre("edit-mask.png", "edit.json", "high.png", "low.png"));
    }

    /// Cancels at each report of progress in turn, until the cancel comes too late.
    void cancelAtEveryStep()
    {
        const auto before = disk();
        for (int step = 0;; ++step) {
            std::stop_source stop;
            int reports = 0;
            const auto progress = [&](double) {
                if (reports++ == step)
                    stop.request_stop();
            };
            if (run({stop.get_token(), progress})) {
                EXPECT_GE(step, 4) << "rendering and both pictures report progress";
                return expectAllWritten();
            }
            ASSERT_EQ(disk(), before) << "cancelled at step " << step;
        }
    }

    TemporaryFolder folder;
    BuiltinBackend backend;
    const std::shared_ptr<const Image> source = std::make_shared<const Image>(sceneImage({60, 40}, rgb8, 1));
    const Edit edit{{{SurfaceBlur{2, std::nullopt}},
                     {SurfaceBlur{4, 400}, {}, Mask(noiseImage(source->size(), grey16, 2).view())}}};
    ExportFiles files{folder / "low.png", {.overwrite = true}, folder / "high.png", folder / "edit.json"};
};

TEST_F(Exporting, ACancelAtAnyMomentLeavesAllFilesOldOrAllNew)
{
    cancelAtEveryStep();
    EXPECT_FALSE(isMeasured(readRecipeAlone(files.recipe).layers.at(0).operation)) << "auto stays auto";
}

TEST_F(Exporting, MakesFoldersOnlyWhenItCommits)
{
    const fs::path deep = folder / "new/deep";
    files = {deep / "low.png", {}, deep / "high.png", deep / "edit.json", true};
    cancelAtEveryStep();
}

TEST_F(Exporting, AnErrorInTheLastFileLeavesTheOthers)
{
    const auto before = disk();
    files.options.quality = 0;
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { run(); }), HasSubstr("quality"));
    EXPECT_EQ(disk(), before);
}

TEST_F(Exporting, AFailedCommitBringsBackReplacedFilesAndRemovesNewOnes)
{
    auto expected = disk();
    expected[files.result] = 0;
    {
        OutputSet outputs;
        for (const fs::path& path : {files.detail, folder / "new.png", files.result})
            outputs.add(path, {.overwrite = true}).append("new");
        fs::remove(files.result);
        fs::create_directory(files.result);
        EXPECT_THAT(errorOf(Error::Kind::File, [&] { outputs.commit(); }),
                    testing::EndsWith("low.png: cannot be written: is a directory"));
    }
    EXPECT_EQ(disk(), expected);
}

TEST_F(Exporting, AStreamThatFailsLeavesTheFiles)
{
    const auto before = disk();
    files.result = "/dev/full";
    files.options.format = FileFormat::Png;
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { run(); }), HasSubstr("no space"));
    EXPECT_EQ(disk(), before);
}

TEST_F(Exporting, AFailedCommitSaysWhatCouldNotBeUndone)
{
    OutputSet outputs;
    outputs.add(folder / "a.png", {}).append("mine");
    outputs.add("/dev/null", {}).append("gone");
    folder.write("a.png", "theirs");
    EXPECT_THAT(errorOf(Error::Kind::File, [&] { outputs.commit(); }),
                AllOf(HasSubstr("exists already"), HasSubstr("writing /dev/null could not be undone")));
}

TEST_F(Exporting, RefusesOneNameForTwoFiles)
{
    files.detail = folder / "./low.png";
    EXPECT_THAT(errorOf(Error::Kind::Usage, [&] { run(); }), HasSubstr("two files"));
}

} // namespace
} // namespace satin::test
