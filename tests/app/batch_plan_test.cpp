#include "batch/batch_plan.h"

#include "app/support/expectations.h"
#include "batch/listing.h"

namespace satin::test {
namespace {

class BatchPlan : public testing::Test {
protected:
    void touch(const std::vector<std::string>& names) const
    {
        for (const std::string& name : names)
            folder.write(name, "");
    }

    /// The outputs, with all paths taken from the test's folder.
    std::vector<std::string> plan(BatchRequest request) const
    {
        for (auto& input : request.inputs)
            input = folder / input;
        request.output = folder / request.output;
        std::vector<std::string> outputs;
        for (const BatchItem& item : planBatch(request))
            outputs.push_back(item.output.lexically_relative(folder.path()));
        return outputs;
    }

    std::string refusal(const BatchRequest& request) const
    {
        return errorOf(Error::Kind::Usage, [&] { plan(request); });
    }

    TemporaryFolder folder;
};

TEST_F(BatchPlan, ListsImagesInNaturalOrderByExtensionOrContent)
{
    touch({"10.jpg", "2.JPG", "B.png", "a.png", "notes.txt", "._2.jpg", "inner/c.png"});
    folder.write("scan.001", "GIF89a");
    folder.write("raw.dng", std::string("II*\0", 4));
    std::filesystem::create_directory_symlink(".", folder / "loop");
    EXPECT_THAT(listImages(folder.path(), {.recursive = true}),
                ElementsAre(folder / "2.JPG", folder / "10.jpg", folder / "a.png", folder / "B.png",
                            folder / "scan.001", folder / "inner/c.png"));
    EXPECT_EQ(listImages(folder.path()).size(), 5U);
}

TEST_F(BatchPlan, KeepsNamesAndTheTree)
{
    touch({"in/a.JPEG", "in/b.heic", "in/c.gif", "in/d.pbm", "in/deep/e.v2.png"});
    EXPECT_THAT(plan({{"in"}, "out/"}), ElementsAre("out/a.JPEG", "out/b.jpg", "out/c.png", "out/d.pnm"));
    EXPECT_THAT(plan({{"in/"}, "out/", ".tif", true}),
                ElementsAre("out/a.tif", "out/b.tif", "out/c.tif", "out/d.tif", "out/deep/e.v2.tif"));
    EXPECT_THAT(plan({{"scan.001", "scan.002"}, "in", "png"}),
                ElementsAre("in/scan.001.png", "in/scan.002.png"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(BatchPlan, CatchesTwoInputsWithOneOutputName)
{
    touch({"one/a.png", "two/a.png", "one/a.jpg"});
    EXPECT_THAT(refusal({{"one", "two"}, "out/"}),
                AllOf(HasSubstr("one/a.png"), HasSubstr("two/a.png"), HasSubstr("both become")));
    EXPECT_THAT(refusal({{"one"}, "out/", "webp"}), HasSubstr("out/a.webp"));
    EXPECT_THAT(plan({{"one/a.png", "two/../one/a.png"}, "out/"}), ElementsAre("out/a.png"))
        << "the same file is no clash";
}

TEST_F(BatchPlan, NeverReplacesAnotherInput)
{
    touch({"in/a.png", "in/in/a.png"});
    EXPECT_THAT(refusal({{"in", "in/in/a.png"}, "in/in/", "", false}), HasSubstr("is an input too"));
}

TEST_F(BatchPlan, LeavesOutAnEarlierRunsResults)
{
    touch({"in/a.png", "in/smooth/a.png", "in/smoother/b.png"});
    EXPECT_THAT(plan({{"in"}, "in/smooth", "", true}),
                ElementsAre("in/smooth/a.png", "in/smooth/smoother/b.png"));
    EXPECT_THAT(plan({{"in/"}, "in"}), ElementsAre("in/a.png"));
}

TEST_F(BatchPlan, ASidecarIsNoInputBesideItsPicture)
{
    touch({"in/a.png"});
    folder.write("in/a.png.satin", R"({"version": 1})");
    EXPECT_THAT(plan({{"in"}, "out/"}), ElementsAre("out/a.png"));
    EXPECT_THAT(plan({{"in/a.png", "in/a.png.satin"}, "b.png"}), ElementsAre("b.png"));
}

TEST_F(BatchPlan, TwoMissingFoldersAreNoClash)
{
    EXPECT_THAT(plan({{"one/", "two/"}, "out/"}), ElementsAre("out/one", "out/two"));
}

TEST_F(BatchPlan, SaysWhatAFolderWithoutImagesHoldsInstead)
{
    touch({"raw/a.CR3", "nested/day/a.png", "notes/a.txt"});
    const auto messageFor = [&](const char* name) {
        return errorOf(Error::Kind::File, [&] { plan({{name}, "out/"}); });
    };
    EXPECT_THAT(messageFor("raw"),
                AllOf(HasSubstr("raw format, which --raw takes"), Not(HasSubstr("not searched"))));
    EXPECT_THAT(messageFor("nested"), HasSubstr("not searched"));
    EXPECT_THAT(messageFor("notes"), testing::EndsWith("holds no pictures"));
}

TEST_F(BatchPlan, RefusesAnOutputThatDoesNotSuit)
{
    touch({"in/a.png", "empty/notes.txt"});
    EXPECT_THAT(refusal({{"a.png", "b.png"}, "out.png"}), HasSubstr("need a folder"));
    EXPECT_THAT(refusal({{"in"}, "out"}), HasSubstr("need a folder"));
    EXPECT_THAT(refusal({{"a.png"}, "out"}), HasSubstr("needs an extension"));
    EXPECT_THAT(refusal({{"a.png"}, "out.png", "jpg"}), HasSubstr("does not agree"));
    EXPECT_THAT(refusal({{"a.png", "b.png"}, "out/", "", false, "detail.png"}), HasSubstr("one input only"));
    EXPECT_THAT(refusal({{"a.png"}, "out.png", "", false, folder / "out.png"}),
                HasSubstr("a name of its own"));
    EXPECT_THAT(errorOf(Error::Kind::File,
                        [&] {
                            plan({{"empty"}, "out/"});
                        }),
                HasSubstr("holds no pictures"));
}

} // namespace
} // namespace satin::test
