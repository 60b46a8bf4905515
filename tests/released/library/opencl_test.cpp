// The released headers of opencl/, on the first CPU device. The names of Satin's own kernel files are not
// promised.

#include "pictures.h"

#include <builtin/counting.h>
#include <opencl/api.h>
#include <opencl/blur_job.h>
#include <opencl/buffer.h>
#include <opencl/cpu_blur.h>
#include <opencl/device_image.h>
#include <opencl/device_value.h>
#include <opencl/engine.h>
#include <opencl/gpu_blur.h>
#include <opencl/in_place_transfers.h>
#include <opencl/kernel.h>
#include <opencl/known_answer.h>
#include <opencl/opencl_backend.h>
#include <opencl/platforms.h>
#include <opencl/program_cache.h>
#include <opencl/queue.h>
#include <opencl/staged_transfers.h>
#include <opencl/staging_slot.h>
#include <opencl/tally_kernel.h>
#include <opencl/transfers.h>
#include <opencl/tuning.h>

#include <gtest/gtest.h>

namespace released {
namespace {

using namespace satin;
using namespace satin::opencl;

constexpr BlurSettings settings{cardRadius, cardThreshold};

cl::Device firstCpu()
{
    const Survey survey = surveyPlatforms();
    for (const cl::Device& device : survey.devices) {
        if (describe(device).type == DeviceType::Cpu && !survey.platforms.empty())
            return device;
    }
    throw std::runtime_error("these tests need an OpenCL CPU device");
}

Image downloaded(const DeviceImage& pixels)
{
    Image image(pixels.size, pixels.format);
    pixels.download(image.edit());
    return image;
}

class OpenCl : public testing::Test {
protected:
    BlurJob newJob() const
    {
        return {.source = DeviceImage::upload(queue, source.view()),
                .rect = source.bounds(),
                .plan = plan,
                .target = DeviceImage::allocate(queue, source.size(), rgb8)};
    }

    const Queue queue{firstCpu()};
    const Tuning tuning = Tuning::forDevice(queue);
    const Image source = card();
    const BlurPlan plan{settings, rgb8, false};
    ProgramCache programs{queue, {}};
};

TEST_F(OpenCl, StatusesBecomeErrors)
{
    EXPECT_NE(describeStatus(CL_INVALID_VALUE).find("CL_INVALID_VALUE"), std::string::npos);
    EXPECT_EQ(failureOf([] { check(CL_INVALID_VALUE, "do a user's own step"); }), Error::Kind::Device);
    EXPECT_EQ(checked("count", [](cl_int*) { return 7; }), 7);
    EXPECT_EQ(query<CL_DEVICE_TYPE>(queue.device()), cl_device_type{CL_DEVICE_TYPE_CPU});
    static_assert(DeviceScalar<float> && DeviceVector<cl_int4> && !DeviceValue<double>);
}

TEST_F(OpenCl, QueuesAndBuffersKnowTheirDevice)
{
    const Queue adopted = Queue::adopt(queue.sibling().handle().get());
    EXPECT_EQ(adopted.context()(), queue.context()());
    EXPECT_EQ(adopted.platform()(), queue.platform()());
    EXPECT_EQ(adopted.info(), queue.info());
    EXPECT_EQ(failureOf([&] { queue.checkSameDevice(Queue(firstCpu()), "a user's buffer"); }),
              Error::Kind::Usage);

    ScratchBuffer<cl_int> scratch;
    const auto buffer = Buffer<cl_int>::adopt(queue, scratch.reserve(queue, 3).handle().get());
    EXPECT_EQ(buffer.size(), 3U);
    EXPECT_EQ(buffer.bytes(), 12U);
    buffer.write(std::array{1, 2, 3});
    const cl::Event filled = buffer.fill(9, 2);
    queue.flush();
    queue.waitFor(queue.enqueue("mark", [](const cl::CommandQueue& commands, cl::Event* event) {
        return commands.enqueueMarkerWithWaitList(nullptr, event);
    }));
    buffer.queue().finish();
    std::array<cl_int, 3> values{};
    buffer.read(values);
    EXPECT_EQ(values, (std::array{9, 9, 3}));
    EXPECT_TRUE(queue.isTimed());
    EXPECT_GE((Interval{.first = filled, .last = filled}.duration()), Milliseconds(0));
}

TEST_F(OpenCl, ADeviceImageIsAViewOfABuffer)
{
    const DeviceImage part =
        DeviceImage::in(Buffer<cl_uchar>(queue, 800), {20, 20}, grey16).cropped({1, 2, 3, 4});
    part.validate();
    EXPECT_EQ(part.stride, 40U);
    EXPECT_EQ(part.offset, 82U);
    EXPECT_EQ(part.sampleOffset(), 41U);
    EXPECT_EQ(part.pitch(), 20);
    EXPECT_EQ(part.extent().s[1], 4);
}

TEST_F(OpenCl, AUsersKernelGetsAJobsArguments)
{
    const Program program = programs.build(R"(
        kernel void note(global uchar* source, ulong sourceOffset, int2 extent, int sourcePitch, global uchar* target,
                         ulong targetOffset, int targetPitch, int4 rect, int4 plan, int2 size, int8 scale,
                         global int* notes)
        {
            vstore8((int8)(extent.y, sourcePitch, rect.z, plan.xyz, size.x, scale.s5), 0, notes);
        }
        kernel void seven(global int* notes) { notes[0] = SEVEN; })",
                                           "-DSEVEN=7");
    const Buffer<cl_int> notes(program.queue, 8);
    const LevelScale scale(BlurPlan({20, 150}, grey16, false));
    BlurKernel<cl_int2, cl_int8, Buffer<cl_int>> note(program, "note");
    note.launch(Grid{.groups = {1, 1, 1}, .items = 1}, newJob(), vectorOf(Size{5, 6}), vectorOf(scale),
                notes);
    Kernel<Buffer<cl_int>> seven(program, "seven");
    seven.launch({}, notes);
    std::array<cl_int, 8> values{};
    notes.read(values);
    EXPECT_EQ(values, (std::array{7, 72, 24, 2, 75, 2, 5, scale.doubt}));
    EXPECT_GE(std::min(note.largestGroup(), static_cast<const KernelBase&>(seven).largestGroup()), 1U);
}

TEST_F(OpenCl, RecipesAreValuesThatBuild)
{
    ProgramRecipe recipe{.files = {"a.cl"}, .definitions = {{"A", 1}}, .options = "-w"};
    recipe.add({"b.cl"}, {{"B", 2}});
    EXPECT_EQ(recipe.files.at(1), "b.cl");
    EXPECT_EQ(recipe.definitions.at("B"), 2);
    EXPECT_TRUE(ProgramRecipe{} < recipe);
    EXPECT_TRUE(tuning.recipeFor(rgb8) < tuning.recipeFor(grey8) ||
                tuning.recipeFor(grey8) < tuning.recipeFor(rgb8));
    EXPECT_NE(programs.get(blurRecipe(tuning, plan, {})).handle(), nullptr);
    EXPECT_EQ(programs.queue().handle()(), queue.handle()());
}

TEST_F(OpenCl, EachShapeRunsWithoutAnEngine)
{
    CpuBlur cpu(tuning);
    const BlurJob onCpu = newJob();
    cpu.enqueue(programs.get(cpu.recipeFor(plan)), onCpu);
    EXPECT_EQ(digestOf(downloaded(onCpu.target)), blurredCard);

    GpuBlur gpu({.shape = Shape::Gpu,
                 .portable = false,
                 .pairs = false,
                 .nvidiaPtx = false,
                 .method = Method::Direct,
                 .largestWorkGroup = tuning.largestWorkGroup,
                 .localMemoryBytes = tuning.localMemoryBytes,
                 .largestBufferBytes = tuning.largestBufferBytes,
                 .inPlace = false});
    const BlurJob onGpu = newJob();
    EXPECT_TRUE(gpu.enqueue(programs.get(gpu.recipeFor(plan)), onGpu).has_value());
    EXPECT_EQ(digestOf(downloaded(onGpu.target)), blurredCard);

    TallyKernel tally(tuning);
    EXPECT_EQ(tally.count(programs.get(tally.recipeFor(rgb8, {})), onCpu.source, {}),
              builtin::countPixels(source.view(), {}));
}

TEST_F(OpenCl, AnEngineTakesAForcedMethod)
{
    Tuning levels = tuning;
    levels.method = Method::Levels;
    Engine engine(queue, levels, Engine::defaultCacheFolder());
    EXPECT_EQ(engine.tuning().method, Method::Levels);
    EXPECT_EQ(engine.tuning().shape, Shape::Cpu);
    const std::set<ProgramRecipe> recipes{engine.recipeFor(plan), engine.recipeFor(rgb8, {})};
    for (const ProgramRecipe& recipe : recipes)
        engine.build(recipe);
    EXPECT_FALSE(recipes.contains(Engine(engine.queue()).recipeFor(plan)));
    checkKnownAnswer(engine, settings, plan);
    checkKnownAnswer(engine, rgb8, {});

    const BlurJob job = newJob();
    engine.blur(job);
    EXPECT_EQ(digestOf(downloaded(job.target)), blurredCard);
    EXPECT_EQ(engine.tally(job.source, {}), builtin::countPixels(source.view(), {}));
}

TEST_F(OpenCl, EitherWayOfTransferBringsTheResultBack)
{
    EXPECT_TRUE(InPlaceTransfers::worksOn(queue));
    InPlaceTransfers inPlace(queue, 1 << 20);
    StagedTransfers staged(queue, 1 << 20);
    staged.pinSlots();
    Engine engine(queue);
    for (Transfers* transfers : std::array<Transfers*, 2>{&inPlace, &staged}) {
        Image result(source.size(), rgb8);
        EXPECT_TRUE(transfers->pieceSize(source.view(), source.bounds(), cardRadius).has_value());
        const DeviceImage provided = transfers->provide(source, source.bounds());
        transfers->collect(engine.blur(provided, settings, transfers->reserve(result.edit())).last);
        transfers->finish();
        EXPECT_EQ(digestOf(result), blurredCard);
    }
    EXPECT_EQ(staged.bytesSent(), source.view().spanBytes());

    Image copy(source.size(), rgb8);
    StagingSlot slot(queue, queue.sibling(), source.view().spanBytes());
    slot.fetch(copy.edit(), slot.send(source.view(), slot.buffer().fill(0, 1)));
    slot.settle();
    EXPECT_EQ(digestOf(copy), digestOf(source));
}

TEST_F(OpenCl, TheBackendTellsItsStages)
{
    std::set<Stage> stages;
    const StageHandler listen = [&](Stage stage) { stages.insert(stage); };
    OpenClBackend backend(Engine(queue), listen);
    Image result(source.size(), rgb8);
    backend.blur(source, source.bounds(), settings, result);
    EXPECT_EQ(digestOf(result), blurredCard);
    EXPECT_EQ(stages, (std::set{Stage::Build, Stage::Test, Stage::Run}));
    EXPECT_EQ(backend.bytesSent(), 0U);
    EXPECT_EQ(OpenClBackend(queue).device(), queue.info());
    const std::vector<std::pair<BlurSettings, BlurPlan>> plans = representativePlans(rgb8);
    EXPECT_EQ(plans.at(0).first.radius, plans.at(0).second.radius);
}

} // namespace
} // namespace released
