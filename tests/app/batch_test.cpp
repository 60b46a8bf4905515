#include "batch/batch.h"

#include "app/support/expectations.h"
#include "builtin/builtin_backend.h"
#include "files/reading.h"
#include "files/recipe_files.h"
#include "support/reference.h"

#include <sys/stat.h>

#include <fstream>

namespace satin::test {
namespace {

using Outcome = ItemResult::Outcome;

/// The built-in engine, with something to do before each blur.
class WatchedBackend final : public Backend {
public:
    DeviceInfo device() const override { return m_engine.device(); }
    void prepare(PixelFormat /*format*/) override {}
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        return m_engine.tally(source, rect, settings);
    }

    Timing apply(const HostTask& task, const Chain& effects) override
    {
        beforeBlur(task.source);
        return m_engine.apply(task, effects);
    }

    std::function<void(const Image&)> beforeBlur = [](const Image&) {};

private:
    BuiltinBackend m_engine;
};

class Batch : public testing::Test {
protected:
    static constexpr int count = 12;

    /// Its width tells its number.
    static Image source(int number)
    {
        return sceneImage({20 + number, 16}, allFormats.at(number % allFormats.size()), number);
    }
    static int numberOf(const Image& image) { return image.width() - 20; }
    static std::string nameOf(int number) { return std::to_string(number) + ".png"; }

    Batch()
    {
        std::filesystem::create_directory(folder / "in");
        for (int number = 0; number < count; ++number)
            writePicture(folder / "in" / nameOf(number), source(number).view(), {}, {});
        items = planBatch({{folder / "in"}, folder / "out/"});
    }

    BatchSummary run()
    {
        results.clear();
        const auto finished = [&](const ItemResult& result) {
            results.push_back(result);
            afterItem(result);
        };
        return runBatch([&]() -> Backend& { return backend; }, items, options,
                        {finished, [&](const BatchProgress& step) { progress.push_back(step); }},
                        stop.get_token());
    }

    void expectExact(int number) const
    {
        const Image expected = referenceBlur(source(number).view(), blur);
        EXPECT_EQ(differences(readPicture(folder / "out" / nameOf(number))->image.view(), expected.view()),
                  "")
            << number;
    }

    TemporaryFolder folder;
    std::vector<BatchItem> items;
    const BlurSettings blur{2, 300};
    BatchOptions options{.edit = {{{SurfaceBlur::of(blur)}}}};
    WatchedBackend backend;
    std::stop_source stop;
    std::function<void(const ItemResult&)> afterItem = [](const ItemResult&) {};
    std::vector<ItemResult> results;
    std::vector<BatchProgress> progress;
};

TEST_F(Batch, GoesOnPastABadFileAndReportsInOrder)
{
    folder.write("in/3.png", "not a picture");
    const BatchSummary summary = run();
    EXPECT_EQ(std::tuple(summary.done, summary.failed, summary.left, summary.cancelled),
              std::tuple(count - 1U, 1U, 0U, false));
    ASSERT_EQ(results.size(), items.size());
    for (int number = 0; number < count; ++number) {
        EXPECT_EQ(results[number].item.input, items[number].input);
        if (number != 3)
            expectExact(number);
    }
    EXPECT_THAT(results[3].error.value().what(), HasSubstr("3.png: it is not a picture"));
    EXPECT_TRUE(std::ranges::is_sorted(
        progress, [](double first, double second) { return first < second - 1e-9; }, &BatchProgress::share));
    EXPECT_EQ(std::pair(progress.back().finished, progress.back().share), std::pair(items.size(), 1.0));
}

TEST_F(Batch, EndsWithNoItems)
{
    items.clear();
    const BatchSummary summary = run();
    EXPECT_EQ(std::pair(summary.finished(), summary.left), (std::pair<std::size_t, std::size_t>(0, 0)));
    EXPECT_FALSE(summary.error);
}

TEST_F(Batch, ACancelledRunResumes)
{
    afterItem = [&](const ItemResult&) { stop.request_stop(); };
    options.memoryBudget = 0;
    const BatchSummary first = run();
    EXPECT_TRUE(first.cancelled);
    EXPECT_EQ(first.done + first.left, items.size());
    EXPECT_EQ(filesIn(folder / "out").size(), first.done);

    stop = {};
    afterItem = [](const ItemResult&) {};
    options.skipExisting = true;
    const BatchSummary second = run();
    EXPECT_EQ(std::pair(second.skipped, second.done), std::pair(first.done, first.left));
    for (int number = 0; number < count; ++number)
        expectExact(number);
}

TEST_F(Batch, ReplacesOnlyWhenTold)
{
    folder.write("out/0.png", "old");
    EXPECT_EQ(run().failed, 1U);
    EXPECT_EQ(folder.read("out/0.png"), "old");
    options.write.overwrite = true;
    EXPECT_EQ(run().done, items.size());
    expectExact(0);
}

TEST_F(Batch, SkipsWhatAnotherProcessFinishesFirst)
{
    options.skipExisting = true;
    backend.beforeBlur = [&](const Image& image) {
        if (numberOf(image) == 5)
            folder.write("out/5.png", "theirs");
    };
    run();
    EXPECT_EQ(results.at(5).outcome, Outcome::Skipped);
    EXPECT_EQ(folder.read("out/5.png"), "theirs");
}

TEST_F(Batch, ReadsAndWritesWhileItFilters)
{
    // A pipe's two ends wait for each other, so this ends only if file 2 is read and file 0 written during a
    // blur.
    const std::string third = folder.read("in/2.png");
    items.resize(3);
    items[0].output = folder / "written";
    items[2].input = folder / "read";
    ASSERT_EQ(mkfifo(items[0].output.c_str(), 0600) | mkfifo(items[2].input.c_str(), 0600), 0);
    int blurs = 0;
    std::string written;
    backend.beforeBlur = [&](const Image&) {
        if (++blurs == 2)
            std::ofstream(items[2].input) << third;
        if (blurs == 3)
            written = folder.read("written");
    };
    EXPECT_EQ(run().done, 3U);
    EXPECT_EQ(decodePicture(written, "")->image.size(), source(0).size());
}

TEST_F(Batch, WithNoBudgetHoldsTwoImagesAtMost)
{
    options.memoryBudget = 0;
    const auto imagesInMemory = [] {
        return std::ranges::count_if(
            std::filesystem::directory_iterator("/proc/self/fd"), [](const auto& entry) {
                std::error_code closed;
                return std::filesystem::read_symlink(entry, closed).string().find("satin-pixels") !=
                       std::string::npos;
            });
    };
    // The source and target of this one, and the last one's result.
    backend.beforeBlur = [&](const Image&) {
        EXPECT_THAT(imagesInMemory(), AllOf(testing::Ge(2), testing::Le(3)));
    };
    EXPECT_EQ(run().done, items.size());
}

TEST_F(Batch, AFailedDeviceStopsItWithItsLog)
{
    backend.beforeBlur = [](const Image&) {
        throw Error(Error::Kind::Device, Message::verbatim("the device is lost"), "its log");
    };
    const BatchSummary summary = run();
    EXPECT_EQ(summary.error.value().details(), "its log");
    EXPECT_EQ(std::pair(summary.left, summary.cancelled), std::pair(items.size(), false));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Batch, DoesNoWorkWhoseResultCannotBeWritten)
{
    backend.beforeBlur = [](const Image&) { ADD_FAILURE() << "an image was blurred"; };
    items = planBatch({{folder / "in"}, folder.write("a file", "") / "deep/out/"});
    EXPECT_EQ(run().failed, items.size());
    EXPECT_THAT(results.at(0).error.value().what(),
                HasSubstr("out: the folder cannot be made: not a directory"));

    items = planBatch(
        {.inputs = {folder / "in/0.png"}, .output = folder / "a.png", .detail = folder / "none/b.png"});
    run();
    EXPECT_THAT(results.at(0).error.value().what(), HasSubstr("b.png: cannot be written"));
}

TEST_F(Batch, EncodersThatNeedMuchMemoryFinishWithNoBudget)
{
    options.memoryBudget = 0;
    items = planBatch({{folder / "in"}, folder / "out/", "jxl"});
    EXPECT_EQ(run().done, items.size());
}

TEST_F(Batch, SaysWhenALossyResultSpoilsTheDetailLayer)
{
    options.write = {.quality = 100, .overwrite = true};
    for (const std::string extension : {"jpg", "jxl", "png"}) {
        items = planBatch({{folder / "in/0.png"},
                           folder / extension / "",
                           extension,
                           false,
                           folder / extension / "detail.tif"});
        ASSERT_EQ(run().done, 1U);
        EXPECT_EQ(testing::Value(textsOf(results.at(0).notes), Contains(HasSubstr("will not restore"))),
                  extension == "jpg")
            << extension;
    }
}

TEST_F(Batch, AMaskFitsSomeFilesAndNotOthers)
{
    options.edit.layers[0].mask = Mask(source(4).size(), Mask::black);
    EXPECT_EQ(run().done, 1U);
    EXPECT_EQ(differences(readPicture(folder / "out/4.png")->image.view(), source(4).view()), "");
    EXPECT_THAT(results.at(0).error.value().what(),
                AllOf(HasSubstr("0.png"), HasSubstr("24 x 16"), HasSubstr("20 x 16")));
}

TEST_F(Batch, GivesEachPictureItsOwnSidecar)
{
    options.usesSidecars = true;
    folder.write("in/0.png.satin", formatRecipe(options.edit));
    folder.write("in/1.png.satin", "{");
    folder.write("in/2.png.satin", R"({"version": 1, "mask": "gone.png"})");
    folder.write("in/3.png.satin", R"({"version": 1, "mask": "0.png"})");
    folder.write("in/4.png.satin", R"({"version": 2, "layers": []})");
    std::filesystem::remove(folder / "in/5.png");

    const BatchSummary summary = run();
    EXPECT_EQ(std::tuple(summary.done, summary.failed, summary.unedited, summary.left),
              std::tuple(2U, 4U, count - 6U, 0U));
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("0.png", "4.png"));
    expectExact(0);
    EXPECT_EQ(differences(readPicture(folder / "out/4.png")->image.view(), source(4).view()), "");
    EXPECT_THAT(results.at(1).error.value().what(), HasSubstr("1.png.satin: it is not valid JSON"));
    EXPECT_THAT(results.at(2).error.value().what(), AllOf(HasSubstr("2.png.satin"), HasSubstr("gone.png")));
    EXPECT_THAT(results.at(3).error.value().what(), AllOf(HasSubstr("3.png.satin"), HasSubstr("20 x 16")));
    EXPECT_THAT(results.at(5).error.value().what(), HasSubstr("5.png: cannot be read"));
}

TEST_F(Batch, StopsAtAFullDiskWithOneError)
{
    std::filesystem::create_directory(folder / "out");
    for (int number = 2; number < count; ++number)
        std::filesystem::create_symlink("/dev/full", folder / "out" / nameOf(number));
    const BatchSummary summary = run();
    EXPECT_THAT(summary.error.value().what(), HasSubstr("no space left on device"));
    EXPECT_TRUE(summary.failed == 0 && summary.left >= count - 2U && !summary.cancelled);
}

TEST_F(Batch, TheRecipeComesWithTheFirstResultAndNotWithout)
{
    options.recipe = folder / "out/recipe.json";
    backend.beforeBlur = [&](const Image&) { stop.request_stop(); };
    EXPECT_EQ(run().done, 0U);
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));

    stop = {};
    backend.beforeBlur = [](const Image&) {};
    folder.write("in/0.png", "not a picture");
    afterItem = [&](const ItemResult& result) {
        EXPECT_TRUE(result.outcome != Outcome::Done || exists(options.recipe));
    };
    EXPECT_EQ(run().done, count - 1U);
    EXPECT_EQ(readRecipeAlone(options.recipe), options.edit);
}

} // namespace
} // namespace satin::test
