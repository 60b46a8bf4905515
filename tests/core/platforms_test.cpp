// It needs a process of its own, since the loader reads its drivers only once.

#include "opencl/platforms.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

#include <cstdlib>

namespace satin::test {
namespace {

TEST(Platforms, EveryDriverOfAProcessIsSurveyed)
{
    const TemporaryFolder vendors;
    for (const std::string fault : {"FailsToCompile", "WrongPixels"})
        vendors.write(fault + ".icd", FAKE_DRIVER_FOLDER "/libfake" + fault + ".so");
    unsetenv("OCL_ICD_FILENAMES");
    setenv("OCL_ICD_VENDORS", vendors.path().c_str(), 1);

    std::vector<std::string> names;
    for (const cl::Device& device : opencl::surveyPlatforms().devices)
        names.push_back(opencl::describe(device).name);
    EXPECT_THAT(names, testing::UnorderedElementsAre("Fake GPU FailsToCompile", "Fake GPU WrongPixels"));
}

} // namespace
} // namespace satin::test
