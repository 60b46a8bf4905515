#include "cli/program.h"

#include "base/parallel.h"

#include <nlohmann/json.hpp>

namespace satin::test {
namespace {

class DeviceCommands : public Program {
protected:
    DeviceCommands() { save("in.png", sceneImage({40, 30}, rgb8, 1)); }

    Words withoutDrivers() const
    {
        std::filesystem::create_directory(folder / "vendors");
        return {"env", "-u", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS=" + (folder / "vendors").string()};
    }
};

TEST_F(DeviceCommands, EveryUsableDeviceOpensByItsIdAndGivesTheSameBytes)
{
    succeed("blur in.png -o expected.png --device builtin");
    const std::string table = succeed("devices").output;
    std::set<std::string> types;
    for (const nlohmann::json& device : jsonLines(succeed("devices --json").output)) {
        const std::string id = device.at("id");
        EXPECT_THAT(table, AllOf(HasSubstr(id), HasSubstr(device.at("platform").get<std::string>())));
        if (!device.at("usable").get<bool>())
            continue;
        types.insert(device.at("type").get<std::string>());
        const Finished finished =
            run({"blur", "in.png", "-o", "out.png", "--overwrite", "--json", "--device", id});
        EXPECT_EQ(jsonLines(finished.output).at(0).at("device"), device.at("name"));
        EXPECT_TRUE(folder.read("out.png") == folder.read("expected.png")) << id;
    }
    EXPECT_THAT(types, testing::IsSupersetOf({"builtin", "cpu"})) << "the tests need PoCL";
}

TEST_F(DeviceCommands, TheBenchmarksSpeedsAreListedFromThenOn)
{
    const Words ownCache{"XDG_CACHE_HOME=" + (folder / "cache").string()};
    const auto listed = [&](const char* type) {
        for (const nlohmann::json& device : jsonLines(run(wordsOf("devices --json"), ownCache).output)) {
            if (device.at("type") == type)
                return device.at("megapixels_per_second");
        }
        return nlohmann::json("not listed");
    };
    EXPECT_TRUE(listed("builtin").is_null());

    const Finished finished = run(wordsOf("benchmark --device builtin --json"), ownCache);
    EXPECT_EQ(finished.status, 0);
    const auto lines = jsonLines(finished.output);
    ASSERT_EQ(lines.size(), 1);
    const double speed = lines[0].at("megapixels_per_second");
    EXPECT_GT(speed, 0);
    EXPECT_NEAR(listed("builtin").get<double>(), speed, 0.001);
    EXPECT_TRUE(listed("cpu").is_null());

    expectRefusal(wordsOf("benchmark --device abacus"), 1, "abacus", ownCache);
}

TEST_F(DeviceCommands, DoctorSaysWhetherOpenClWorks)
{
    EXPECT_THAT(succeed("doctor").output, HasSubstr("Portable Computing Language"));
    const Finished bare = run({"doctor"}, withoutDrivers());
    EXPECT_EQ(bare.status, 1);
    EXPECT_THAT(bare.output, HasSubstr("pocl-opencl-icd"));
}

TEST_F(DeviceCommands, WithNoDriverAutoWorksAndSaysSoButANamedKindFails)
{
    expectRefusal(wordsOf("blur in.png -o out.png --device cpu"), 1, "cpu", withoutDrivers());
    const Finished finished = run(wordsOf("blur in.png -o out.png --json"), withoutDrivers());
    EXPECT_EQ(jsonLines(finished.output).at(0).at("device_type"), "builtin");
    EXPECT_THAT(finished.errors, HasSubstr("OpenCL"));
}

TEST_F(DeviceCommands, AutoStartsADriverOnlyForALargeJobAndDoesNotWaitForIt)
{
    const auto mark = folder / "started";
    const auto worker = folder.write("worker", "#!/bin/sh\n: >'" + mark.string() + "'\nexec sleep 100\n");
    std::filesystem::permissions(worker, std::filesystem::perms::owner_all);
    const auto startsDriver = [&](const std::string& command) {
        const Finished finished =
            run(wordsOf(command + " --overwrite --json"), {"SATIN_WORKER=" + worker.string()});
        EXPECT_EQ(jsonLines(finished.output).at(0).at("device_type"), "builtin") << command;
        EXPECT_THAT(finished.errors, testing::Not(HasSubstr("OpenCL"))) << command;
        return std::filesystem::remove(mark);
    };
    std::filesystem::create_directory(folder / "many");
    for (int index = 0; index < 2 * coreCount(); ++index)
        save("many/" + std::to_string(index) + ".pgm", noiseImage({1024, 1024}, grey8, 1));
    EXPECT_FALSE(startsDriver("blur many/0.pgm -o out.pgm --passes 5"));
    EXPECT_FALSE(startsDriver("blur many -o out/"));
    EXPECT_TRUE(startsDriver("blur many -o out/ --passes 5 -r 40 -t 60"));
    EXPECT_TRUE(startsDriver("blur many -o out/ --precision 16 -r 40 -t 1"));
}

TEST_F(DeviceCommands, AKernelsBuildLogIsShown)
{
    const std::string cache = (folder / "cache").string();
    const Finished finished = run(wordsOf("blur in.png -o out.png --device cpu"),
                                  {"XDG_CACHE_HOME=" + cache, "POCL_CACHE_DIR=" + cache,
                                   "POCL_EXTRA_BUILD_FLAGS=-Dget_global_id=sabotaged"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.errors, HasSubstr("sabotaged"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

} // namespace
} // namespace satin::test
