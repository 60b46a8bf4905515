// The typed layer over OpenCL, and the backend's handling of a device's limits.

#include "core/errors.h"
#include "core/variants.h"
#include "engine/opencl_backend.h"
#include "kernels/surface_blur/cpu/layout.h"
#include "opencl/platforms.h"
#include "support/reference.h"
#include "support/test_device.h"
#include "support/test_images.h"
#include "surface_blur/opencl/blur_kernels.h"

namespace satin::test {
namespace {

using namespace opencl;
using testing::HasSubstr;

union Misaligned {
    cl_uint s[2]; // NOLINT(modernize-avoid-c-arrays): the shape of OpenCL's own vector types.
};

static_assert(DeviceValue<cl_uint2> && DeviceValue<cl_uchar4> && DeviceValue<cl_float3> &&
              DeviceValue<cl_long>);
static_assert(!DeviceValue<bool> && !DeviceValue<double> && !DeviceValue<int*> && !DeviceValue<Rect> &&
              !DeviceValue<Misaligned>);

static_assert(DeviceValue<kernels::CpuBlur> && !DeviceValue<kernels::LevelArrays>);

Program sumProgram(const Queue& queue)
{
    return ProgramCache(queue, {}).build(
        "kernel void sum(global const uchar4* in, uint2 more, global uint2* out)"
        "{ const uint4 v = convert_uint4(*in); *out = v.lo + v.hi + more; }");
}

using SumKernel = Kernel<Buffer<cl_uchar4>, cl_uint2, Buffer<cl_uint2>>;

OpenClBackend backendWith(const std::function<void(Tuning&)>& change)
{
    Tuning tuning = Tuning::forDevice(testQueue());
    change(tuning);
    return OpenClBackend(Engine(testQueue(), tuning, {}));
}

TEST(OpenCl, PassesVectorTypesInBuffersAndArguments)
{
    const Buffer<cl_uchar4> in(testQueue(), 1);
    const Buffer<cl_uint2> out(testQueue(), 1);
    in.write(std::array{cl_uchar4{{1, 2, 30, 40}}});
    SumKernel(sumProgram(testQueue()), "sum").launch({}, in, {{500, 600}}, out);
    std::array<cl_uint2, 1> result{};
    out.read(result);
    EXPECT_EQ(result[0].s[0], 531U);
    EXPECT_EQ(result[0].s[1], 642U);
    EXPECT_EQ(out.queue().platform()(), testQueue().platform()());
}

TEST(OpenCl, BuildsDespiteAWarningAndNamesAMissingFile)
{
    ProgramCache programs(testQueue(), {});
    EXPECT_NO_THROW(programs.build("#warning harmless\nkernel void nothing() {}"));
    EXPECT_ERROR(programs.get({{"tally/missing.cl"}}), "tally/missing.cl");
}

TEST(OpenCl, BuildsItsOwnKernelsWithoutAWarningFromTheDriver)
{
    ProgramCache programs(testQueue(), {});
    for (const Shape shape : {Shape::Cpu, Shape::Gpu}) {
        Tuning tuning = Tuning::forDevice(testQueue());
        tuning.shape = shape;
        const Engine engine(testQueue(), tuning, {});
        // These have very wide vectors, loops that a driver may not unroll, and constant conditions.
        for (const ProgramRecipe& recipe :
             {engine.programsFor(SurfaceBlur{40, 150}, {greyAlpha16, true}).at(0),
              engine.recipeFor(rgb8, {})}) {
            EXPECT_THAT(programs.get(recipe).handle.getBuildInfo<CL_PROGRAM_BUILD_LOG>(testQueue().device()),
                        testing::Not(HasSubstr("warning")));
        }
    }
}

TEST(OpenCl, RefusesAWrongSignatureAndAnOversizedGroup)
{
    const Program program = sumProgram(testQueue());
    EXPECT_ERROR(Kernel<cl_int>(program, "sum"), "has 3 parameters");
    const Buffer<cl_uchar4> in(testQueue(), 1);
    const Buffer<cl_uint2> out(testQueue(), 1);
    EXPECT_ERROR(SumKernel(program, "sum").launch({.items = 1 << 20}, in, {}, out),
                 "needs work-groups of 1048576");
}

TEST(OpenCl, ShowsTheLogOfAFailedBuild)
{
    try {
        ProgramCache(testQueue(), {}).build("kernel void broken() { noSuchName = 1; }");
        FAIL();
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("CL_BUILD_PROGRAM_FAILURE (the driver's compiler refused"));
        EXPECT_THAT(error.details(), HasSubstr("noSuchName"));
    }
}

TEST(OpenCl, NamesEveryStatusInWords)
{
    for (cl_int status = -68; status < 0; ++status) {
        if (status <= -30 || status >= -19) {
            EXPECT_THAT(statusMessage(status).text(), testing::MatchesRegex("CL_[A-Z_]+ \\(.+\\)"));
        }
    }
    EXPECT_THAT(statusMessage(-1001).text(), HasSubstr("CL_PLATFORM_NOT_FOUND_KHR"));
}

TEST(OpenCl, RunsOnAnotherProgramsQueueEvenOutOfOrder)
{
    const cl::Context context(testQueue().device());
    const Image source = sceneImage({70, 50}, rgb8, 1);
    for (const cl_command_queue_properties properties : {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
        const Queue queue = Queue::adopt(cl::CommandQueue(context, testQueue().device(), properties)());
        EXPECT_EQ(queue.info(), testQueue().info());
        EXPECT_EQ(queue.context()(), context());
        OpenClBackend backend(queue);
        EXPECT_EQ(brokenPromise(source, {16, 150}, blurred(backend, source, {16, 150})), "");
    }
    EXPECT_ERROR(Queue::adopt(nullptr), "null");
}

// The test's registration has PoCL offer two devices.
TEST(OpenCl, RefusesToMixTwoDevicesOrContexts)
{
    const Survey survey = surveyPlatforms();
    ASSERT_GE(survey.devices.size(), 2U);
    const Queue other(survey.devices[survey.devices[0]() == testQueue().device()() ? 1 : 0]);
    const Queue otherContext(testQueue().device());
    const DeviceImage here = DeviceImage::allocate(testQueue(), {4, 4}, rgb8);
    Engine engine(testQueue());
    EXPECT_ERROR(engine.apply(here, SurfaceBlur{2, 150}, DeviceImage::allocate(other, {4, 4}, rgb8)),
                 "cannot be used on the device");
    EXPECT_ERROR(engine.apply(DeviceImage::allocate(otherContext, {4, 4}, rgb8), SurfaceBlur{2, 150}, here),
                 "another context");
    EXPECT_ERROR(Buffer<cl_uchar>::adopt(other, here.buffer.handle()()), "another context");
    EXPECT_ERROR(engine.tally({here.buffer, {4, 5}, rgb8, 12}, {}), "inside its buffer");
}

TEST(OpenClLimits, ABufferLimitFarBelowTheImageChangesNothing)
{
    const Image source = sceneImage({640, 400}, rgb8, 2);
    const Image expected = referenceBlur(source.view(), {7, 150});
    for (const bool inPlace : {false, true}) {
        for (const std::size_t limit : {12'000U, 100'000U}) {
            OpenClBackend backend = backendWith([&](Tuning& tuning) {
                tuning.largestBufferBytes = limit;
                tuning.inPlace = inPlace;
            });
            EXPECT_EQ(differences(blurred(backend, source, {7, 150}).view(), expected.view()), "") << limit;
            EXPECT_TRUE(backend.tally(source, source.bounds(), {}) == referenceTally(source.view(), {}))
                << limit;
        }
    }
}

TEST(OpenClLimits, FailsLoudlyWhenNotEvenAWindowFits)
{
    OpenClBackend backend = backendWith([](Tuning& tuning) { tuning.largestBufferBytes = 500; });
    EXPECT_ERROR(blurred(backend, sceneImage({64, 64}, rgb8, 3), {7, 150}), "too little memory");
}

// The test's registration has PoCL refuse buffers over 256 MB, or 1 GB in later versions, which this tuning
// does not know.
TEST(OpenClLimits, HalvesItsPiecesWhenTheDeviceRefusesABuffer)
{
    OpenClBackend backend =
        backendWith([](Tuning& tuning) { tuning.largestBufferBytes = std::size_t{1} << 40; });
    Image source({26'000, 14'000}, rgb8);
    ASSERT_TRUE(testQueue().info().type != DeviceType::Cpu ||
                source.view().spanBytes() > testQueue().info().largestBufferBytes);
    const Rect strip{0, 0, 40, 14'000};
    copyPixels(sceneImage({41, 14'000}, rgb8, 4).view(), source.edit().cropped({0, 0, 41, 14'000}));
    Image result(source.size(), rgb8);
    backend.apply({source, strip, result}, {{SurfaceBlur{1, 150}}});
    const Image expected = referenceBlur(source.view().cropped({0, 0, 41, 14'000}), {1, 150});
    EXPECT_EQ(differences(result.view().cropped(strip), expected.view().cropped(strip)), "");
}

TEST(OpenClLimits, SmallWorkGroupsAndLittleLocalMemoryChangeNothing)
{
    const Image source = sceneImage({90, 20}, rgb8, 5);
    for (const std::size_t items : {1U, 64U}) {
        OpenClBackend backend = backendWith([&](Tuning& tuning) {
            tuning.shape = Shape::Gpu;
            tuning.pairs = true;
            tuning.largestWorkGroup = items;
            tuning.localMemoryBytes = 16 << 10;
        });
        for (const int radius : {2, 16, 100})
            EXPECT_EQ(brokenPromise(source, {radius, 150}, blurred(backend, source, {radius, 150})), "")
                << items;
        EXPECT_TRUE(backend.tally(source, source.bounds(), {}) == referenceTally(source.view(), {}));
        EXPECT_TRUE(backend.waveform(source, source.bounds(), {}) == referenceWaveform(source.view(), {}));
    }
}

TEST(OpenClLimits, AWaveformKeepsItsColumnsWhenPiecesCutThem)
{
    // A row does not fit a buffer, so the pieces are squares.
    const Image source = noiseImage({1500, 50}, rgb8, 5);
    const Rect rect{3, 1, 1490, 47};
    const WaveformSettings settings{.parade = true, .columnWidth = 23};
    for (const Shape shape : {Shape::Cpu, Shape::Gpu}) {
        OpenClBackend backend = backendWith([&](Tuning& tuning) {
            tuning.shape = shape;
            tuning.largestBufferBytes = 4000;
        });
        EXPECT_TRUE(backend.waveform(source, rect, settings) ==
                    referenceWaveform(source.view().cropped(rect), settings));
        EXPECT_ERROR(backend.waveform(source, rect, {.columnWidth = 0}), "columns must be");
    }
}

TEST(OpenClLimits, ASourceIsSentOnceUntilItIsEdited)
{
    OpenClBackend backend = backendWith([](Tuning& tuning) { tuning.inPlace = false; });
    Image source = sceneImage({100, 80}, rgb8, 6);
    Image result(source.size(), rgb8);
    backend.apply({source, {10, 30, 20, 10}, result}, {{SurfaceBlur{2, 150}}});
    EXPECT_EQ(backend.bytesSent(), 14U * 300);
    backend.apply({source, source.bounds(), result}, {{SurfaceBlur{7, 300}}});
    backend.apply({source, source.bounds(), result}, {{SurfaceBlur{2, 40}}});
    backend.tally(source, source.bounds(), {});
    EXPECT_EQ(backend.bytesSent(), 80U * 300);

    copyPixels(sceneImage({100, 80}, rgb8, 7).view(), source.edit());
    EXPECT_EQ(brokenPromise(source, {2, 150}, blurred(backend, source, {2, 150})), "");
    EXPECT_EQ(backend.bytesSent(), 160U * 300);
}

TEST(OpenClLimits, AfterPreparingNoSettingBuildsAKernel)
{
    int builds = 0;
    OpenClBackend backend(Engine(testQueue()),
                          [&](DriverStage stage) { builds += stage == DriverStage::Build ? 1 : 0; });
    backend.prepare(greyAlpha8);
    EXPECT_GT(std::exchange(builds, 0), 0);
    const Image source = drawImage({2, 1}, greyAlpha8, [](Point, int) { return 100; });
    Image result(source.size(), greyAlpha8);
    for (int radius = 1; radius <= 100; ++radius) {
        for (int threshold = 1 + radius; threshold <= 2550; threshold += 221)
            backend.apply({source, source.bounds(), result}, {{SurfaceBlur{radius, threshold}}});
    }
    backend.tally(source, source.bounds(), {});
    EXPECT_EQ(builds, 0);
}

TEST(OpenClLimits, PreparingCoversEveryProgramOfEitherShapeAndDepth)
{
    for (const Shape shape : {Shape::Cpu, Shape::Gpu}) {
        Tuning tuning = Tuning::forDevice(testQueue());
        tuning.shape = shape;
        tuning.pairs = true;
        const BlurKernels kernels(tuning);
        for (const PixelFormat format : {greyAlpha8, greyAlpha16}) {
            std::set<ProgramRecipe> prepared;
            for (const BlurSettings settings : representativeSettings()) {
                for (const bool transparency : {false, true})
                    prepared.insert(kernels.recipeFor(BlurPlan(settings, format, transparency)));
            }
            for (int radius = 1; radius <= 100; ++radius) {
                for (int threshold = 1; threshold <= 2550; ++threshold) {
                    for (const bool transparency : {false, true}) {
                        ASSERT_TRUE(prepared.contains(
                            kernels.recipeFor(BlurPlan({radius, threshold}, format, transparency))))
                            << nameOf(format) << ", radius " << radius << ", threshold " << threshold;
                    }
                }
            }
        }
    }
}

} // namespace
} // namespace satin::test
