#include "cli/program.h"
#include "support/reference.h"

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <list>

namespace satin::test {
namespace {

class Batch : public Program {
protected:
    Batch()
    {
        for (const char* name : {"in/a.png", "in/b.tif", "in/deep/c.bmp"})
            save(name, source);
    }

    void expectWhole(const std::string& name) const
    {
        EXPECT_EQ(differences(load(name).view(), referenceBlur(source.view(), {}).view()), "") << name;
    }

    const Image source = noiseImage({64, 48}, rgb8, 1);
};

TEST_F(Batch, KeepsTheTreeGoesOnPastABadFileAndResumes)
{
    folder.write("in/aa.jpg", "not a picture");
    const Finished first = run(wordsOf("blur in -o out/"));
    EXPECT_EQ(first.status, 1);
    EXPECT_THAT(first.errors, AllOf(HasSubstr("in/aa.jpg: it is not a picture"),
                                    HasSubstr("2 done, 1 failed"), Not(HasSubstr("\r"))));

    std::filesystem::remove(folder / "in/aa.jpg");
    EXPECT_THAT(succeed("blur in -o out --recursive --skip-existing").errors, HasSubstr("1 done, 2 skipped"));
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("a.png", "b.tif", "deep/c.bmp"));
    for (const std::string& name : filesIn(folder / "out"))
        expectWhole("out/" + name);
}

TEST_F(Batch, AnUnreadableFileOrFolderIsNamedAndStopsNothing)
{
    namespace fs = std::filesystem;
    // Root reads everything, unless it gives that up.
    const Words ordinary =
        wordsOf(getuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "");
    fs::permissions(folder / "in/a.png", fs::perms::none);
    fs::permissions(folder / "in/deep", fs::perms::none);
    const bool binding = Process(ordinary + Words{"test", "!", "-r", folder / "in/a.png"}).wait().status == 0;
    const Finished finished = run(wordsOf("blur in -R -o out/ --device builtin"), ordinary);
    fs::permissions(folder / "in/deep", fs::perms::owner_all);
    if (!binding)
        GTEST_SKIP() << "permissions do not bind this user";
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.errors, AllOf(HasSubstr("in/a.png: cannot be read: permission denied"),
                                       HasSubstr("in/deep: cannot be read: permission denied")));
    expectWhole("out/b.tif");
}

TEST_F(Batch, AClashOfNamesStopsItBeforeAnyWork)
{
    save("in/b.png", source);
    expectRefusal(wordsOf("blur in -o out/ --format jpg"), 2,
                  "in/b.png and in/b.tif would both become out/b.jpg");
}

TEST_F(Batch, ShowsProgressOnATerminal)
{
    const Words terminal{"env",
                         "-C",
                         folder.path(),
                         "TERM=xterm",
                         "PROGRAM=" + programFile(),
                         "script",
                         "-qec",
                         "\"$PROGRAM\" blur in -o out/",
                         "/dev/null"};
    EXPECT_THAT(outputOf(terminal),
                AllOf(HasSubstr("%, 1 of 2 pictures"), HasSubstr("\r\x1b[Ksatin-cli: 2 done")));
}

TEST_F(Batch, ManyProcessesShareOneJob)
{
    std::list<Process> processes;
    for (int index = 0; index < 4; ++index)
        processes.emplace_back(command(wordsOf("blur in -R -o out/ --skip-existing")));
    int done = 0;
    for (Process& process : processes) {
        const Finished finished = process.wait();
        ASSERT_EQ(finished.status, 0) << finished.errors;
        done += finished.errors.at(finished.errors.rfind(" done") - 1) - '0';
    }
    EXPECT_EQ(done, 3);
    EXPECT_THAT(filesIn(folder / "out"), ElementsAre("a.png", "b.tif", "deep/c.bmp"));
    expectWhole("out/deep/c.bmp");
}

TEST_F(Batch, AFullDiskLeavesTheOldFileInEveryFormat)
{
    for (const std::string extension : {"png", "jpg", "tif", "webp", "avif", "jxl", "bmp", "ppm"}) {
        const std::string name = "old." + extension;
        folder.write(name, "old");
        expectRefusal({"blur", "in/a.png", "-o", name, "--overwrite", "--device", "builtin"}, 1,
                      name + ": cannot be written: file too large", {"prlimit", "--fsize=500"});
        EXPECT_EQ(folder.read(name), "old");
    }
}

TEST_F(Batch, AFullStandardOutputIsAFailure)
{
    const Words full{"sh", "-c", R"("$0" "$@" >/dev/full)"};
    expectRefusal(wordsOf("blur in/a.png -o - --device builtin"), 1,
                  "standard output: cannot be written: no space", full);
    expectRefusal(wordsOf("stats in/a.png --device builtin"), 1,
                  "standard output: cannot be written: no space", full);
}

TEST_F(Batch, ASignalKeepsWhatIsDoneAndLeavesTheRestAsItWas)
{
    // Nobody writes to this pipe, so the batch is still under way when the signal comes.
    ASSERT_EQ(mkfifo((folder / "waiting.png").c_str(), 0600), 0);
    for (const int signal : {SIGINT, SIGKILL}) {
        folder.write("out/a.png", "old");
        folder.write("out/waiting.png", "old");
        Process process(command(wordsOf("blur in/a.png waiting.png -o out --overwrite --json")));
        process.awaitLine();
        kill(process.id(), signal);
        EXPECT_EQ(process.wait().status, -signal);
        expectWhole("out/a.png");
        EXPECT_EQ(folder.read("out/waiting.png"), "old");
        EXPECT_THAT(filesIn(folder / "out"), ElementsAre("a.png", "waiting.png"));
    }
}

TEST_F(Batch, ASignalWhileTheResultIsWrittenLeavesTheFilesThatGoWithIt)
{
    // The result is more than a pipe holds, so the program is still writing it when the signal comes.
    save("large.png", noiseImage({700, 700}, rgb8, 2));
    ASSERT_EQ(mkfifo((folder / "low.bmp").c_str(), 0600), 0);
    for (const int signal : {SIGINT, SIGKILL}) {
        folder.write("high.png", "old");
        folder.write("recipe.json", "old");
        const auto before = filesIn(folder.path());
        Process process(command(wordsOf("blur large.png -o low.bmp --overwrite --detail high.png "
                                        "--save-recipe recipe.json --device builtin")));
        const std::ifstream result(folder / "low.bmp");
        kill(process.id(), signal);
        EXPECT_EQ(process.wait().status, -signal);
        EXPECT_TRUE(folder.read("high.png") == "old" && folder.read("recipe.json") == "old");
        EXPECT_EQ(filesIn(folder.path()), before);
    }
}

} // namespace
} // namespace satin::test
