// What `core/platform/windows` has to get right, and Linux's tests cannot try.

#include "base/folder_entries.h"
#include "base/system_message.h"
#include "devices/device_setup.h"
#include "devices/devices.h"
#include "platform/console.h"
#include "platform/file_key.h"
#include "platform/input_file.h"
#include "platform/paths.h"
#include "platform/staged_file.h"
#include "platform/windows/handles.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace satin::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Windows : public testing::Test {
protected:
    Windows() { platform::prepareProgram(); }

    static std::error_code save(const fs::path& file, std::string_view bytes, bool replaces = true)
    {
        platform::StagedFile staged;
        EXPECT_FALSE(staged.createIn(file.parent_path()));
        EXPECT_FALSE(staged.writeAt(0, bytes));
        EXPECT_FALSE(staged.syncFor(file));
        return staged.publish(file, replaces);
    }

    /// What the user hears when the loader has this fault. The built-in engine must take over.
    std::string noticesWith(const std::string& fault)
    {
        DeviceSetup setup{.cacheFolder = folder / fault};
        setup.worker.program = platform::programPath().parent_path() / "fake/satin-worker.exe";
        setup.worker.environment["FAKE_FAULT"] = fault;
        setup.worker.listTime = std::chrono::seconds(fault == "hangs" ? 5 : 300);
        setup.worker.onStage = [this](DriverStage, platform::ProcessId id) {
            worker = platform::owned(OpenProcess(SYNCHRONIZE, FALSE, id));
        };
        std::string heard;
        const auto listen = [&](const Notice& notice) { heard += notice.message.text() + notice.details; };
        EXPECT_EQ(Devices(setup).open("auto", listen)->device().type, DeviceType::Builtin);
        return heard;
    }

    TemporaryFolder folder;
    FileDescriptor worker;
};

TEST_F(Windows, ADriverThatCrashesTakesOnlyItsWorkerDown)
{
    EXPECT_THAT(noticesWith("aborts"),
                AllOf(HasSubstr("crashed (aborted)"), HasSubstr("fake loader: giving up")));
    EXPECT_THAT(noticesWith("traps"), HasSubstr("crashed (illegal instruction)"));
    EXPECT_THAT(noticesWith("exits"), HasSubstr("ended its process (status 7)"));
}

TEST_F(Windows, ADriverThatHangsIsEnded)
{
    EXPECT_THAT(noticesWith("hangs"), HasSubstr("hung for 5 s"));
    EXPECT_EQ(WaitForSingleObject(platform::handleOf(worker), 0), WAIT_OBJECT_0);
}

TEST_F(Windows, TheDoctorAdvisesAGraphicsDriverAndNoPackage)
{
    const std::string report = Devices(DeviceSetup{.drivers = {}, .cacheFolder = {}}).diagnose().report;
    EXPECT_THAT(report, AllOf(HasSubstr("newest driver"), Not(HasSubstr("package"))));
}

TEST_F(Windows, APathMayBeLongAndInAnyScript)
{
    fs::path deep = folder.path();
    for (int level = 0; level < 8; ++level)
        deep /= "照片 " + std::string(50, 'a');
    fs::create_directories(deep);
    const fs::path file = deep / "皮肤 😀.png";
    ASSERT_FALSE(save(file, "pixels"));
    EXPECT_THAT(entriesOf(deep), ElementsAre(file));
    EXPECT_EQ(platform::InputFile(file).size(), 6U);
    EXPECT_EQ(platform::resolvedPath(file).filename().string(), "皮肤 😀.png");
}

TEST_F(Windows, NamesThatDifferOnlyInCaseAreOneFile)
{
    ASSERT_FALSE(save(folder / "Été.jpg", "first"));
    EXPECT_EQ(save(folder / "éTÉ.JPG", "second", /*replaces=*/false), std::errc::file_exists);
    EXPECT_EQ(folder.read("Été.jpg"), "first");
    EXPECT_EQ(platform::caseFolded(platform::resolvedPath(folder / "New/Été.jpg")),
              platform::caseFolded(platform::resolvedPath(folder / "NEW/../new/éTÉ.JPG")));
}

TEST_F(Windows, AFileThatAnotherProgramHoldsIsKeptAndTheCauseIsNamed)
{
    const fs::path file = folder.write("held.jpg", "old");
    {
        const FileDescriptor held = platform::owned(
            CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
        EXPECT_EQ(platform::InputFile(file).size(), 3U);
        EXPECT_EQ(systemMessage(platform::checkWriteAccess(file)).text(), "it is open in another program");
        EXPECT_EQ(systemMessage(save(file, "new")).text(), "it is open in another program");
    }
    EXPECT_EQ(folder.read("held.jpg"), "old");
    EXPECT_THAT(entriesOf(folder.path()), ElementsAre(file));
    EXPECT_FALSE(save(file, "new"));
    EXPECT_EQ(folder.read("held.jpg"), "new");
}

TEST_F(Windows, AFilesKeyFollowsItsRenamingButNotItsReplacement)
{
    const std::string key = platform::fileKey(folder.write("a.jpg", "one"));
    ASSERT_NE(key, "");
    fs::rename(folder / "a.jpg", folder / "b.jpg");
    EXPECT_EQ(platform::fileKey(folder / "b.jpg"), key);
    ASSERT_FALSE(save(folder / "b.jpg", "two"));
    EXPECT_NE(platform::fileKey(folder / "b.jpg"), key);
}

TEST_F(Windows, DrivesAndSharesStayApartBelowAnotherFolder)
{
    EXPECT_NE(platform::unrooted(R"(C:\a)"), platform::unrooted(R"(D:\a)"));
    for (const char* path : {R"(C:\a\b.jpg)", R"(\\server\share\a\b.jpg)"}) {
        EXPECT_FALSE(platform::unrooted(path).has_root_path());
        EXPECT_EQ(platform::rooted(platform::unrooted(path)).string(), path);
        EXPECT_EQ(platform::resolvedPath(path).string(), path);
        EXPECT_EQ(platform::normalPath(fs::path(path) / ".." / "b.jpg").string(), path);
    }
}

TEST_F(Windows, DevicesAreKnownByTheirNames)
{
    EXPECT_TRUE(platform::isDeviceName("Aux"));
    EXPECT_FALSE(platform::isDeviceName("Auxiliary"));
}

} // namespace
} // namespace satin::test
