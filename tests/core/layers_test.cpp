// Layered edits on every kind of backend, against the plain reference.

#include "builtin/builtin_backend.h"
#include "core/machine.h"
#include "core/variants.h"
#include "devices/team_backend.h"
#include "engine/opencl_backend.h"
#include "image/tile_grid.h"
#include "render/render.h"
#include "support/reference_edit.h"
#include "support/test_device.h"
#include "support/test_images.h"

#include <csignal>
#include <set>

namespace satin::test {
namespace {

/// Passes calls on, but claims memory of its own, so that `render` sends it whole layers as it would a GPU.
class Discrete final : public Backend {
public:
    explicit Discrete(Backend& backend) : m_backend(backend) {}

    DeviceInfo device() const override
    {
        DeviceInfo info = m_backend.device();
        info.sharesHostMemory = false;
        return info;
    }

    Timing apply(const HostTask& task, const Chain& effects) override
    {
        ++requests;
        return m_backend.apply(task, effects);
    }

    void prepare(PixelFormat format) override { m_backend.prepare(format); }
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        return m_backend.tally(source, rect, settings);
    }

    int requests = 0;

private:
    Backend& m_backend;
};

/// Whole and in tiles; step by step as on a CPU, and all layers at once as on a GPU.
void expectLayersMatch(Backend& backend, PixelFormat format, Size size = {150, 140})
{
    const Image source = sceneImage(size, format, 7);
    const Edit edit = variedEdit(size);
    const Image expected = referenceEdit(source.view(), edit);
    Discrete discrete(backend);
    for (Backend* way : {&backend, static_cast<Backend*>(&discrete)}) {
        SCOPED_TRACE(nameOf(format) + (way == &discrete ? ", whole layers" : ", as the device is"));
        Image whole = noiseImage(size, format, 8);
        EXPECT_TRUE(render(*way, source, edit, whole).finished);
        EXPECT_EQ(differences(whole.view(), expected.view()), "");

        // From the last tile to the first, so that one that wrote beyond its rectangle would show either way.
        Image tiled = noiseImage(size, format, 9);
        const TileGrid grid(source.bounds(), {size.width * 2 / 5 + 1, size.height / 3 + 1});
        for (int index = grid.count() - 1; index >= 0; --index)
            renderRegion(*way, source, edit, grid.tile(index), tiled);
        EXPECT_EQ(differences(tiled.view(), expected.view()), "");
    }
}

opencl::Engine engineOf(opencl::Shape shape, std::size_t largestBufferBytes = 0)
{
    opencl::Tuning tuning = Variant{.shape = shape}.tuning();
    if (largestBufferBytes != 0)
        tuning.largestBufferBytes = largestBufferBytes;
    return {testQueue(), tuning, opencl::Engine::defaultCacheFolder()};
}

TEST(Layers, AWrappedBorderGivesTheMiddleOfATiledPictureInAnyRectangles)
{
    BuiltinBackend backend;
    // The smaller picture is narrower than a window.
    for (const Size size : {Size{64, 48}, Size{5, 3}}) {
        const Image source = sceneImage(size, rgba8, 7);
        constexpr int tilesAround = 4;
        const Image tiled =
            drawImage({size.width * (2 * tilesAround + 1), size.height * (2 * tilesAround + 1)}, rgba8,
                      [&](Point point, int channel) {
                          return source.view().sample({point.x % size.width, point.y % size.height}, channel);
                      });
        Edit edit{{{SurfaceBlur{3, 600, Mode::Luma, 2}, {.amount = 70}}, {SurfaceBlur{5, 400}}}};
        const Image expected = referenceEdit(tiled.view(), edit);

        edit.border = Border::Wrap;
        for (const Size piece : {size, Size{9, 8}}) {
            Image result(size, rgba8);
            const TileGrid grid(source.bounds(), piece);
            for (int index = 0; index < grid.count(); ++index)
                renderRegion(backend, source, edit, grid.tile(index), result);
            const Rect middle{tilesAround * size.width, tilesAround * size.height, size.width, size.height};
            EXPECT_EQ(differences(result.view(), expected.view().cropped(middle)), "");
        }
    }
}

TEST(Layers, AWrappedBorderKeepsTheGridsOfDenoiseAndTexture)
{
    BuiltinBackend backend;
    const Image source = noiseImage({301, 203}, grey8, 7);
    for (const Operation& operation : {Operation(Denoise{}), Operation(SurfaceBlur{.texture = 60})}) {
        const Edit edit{.layers = {{operation}}, .border = Border::Wrap};
        Image whole(source.size(), grey8);
        render(backend, source, edit, whole);
        Image inPieces(source.size(), grey8);
        const TileGrid grid(source.bounds(), {71, 59});
        for (int index = 0; index < grid.count(); ++index)
            renderRegion(backend, source, edit, grid.tile(index), inPieces);
        EXPECT_EQ(differences(inPieces.view(), whole.view()), "");
    }
}

TEST(Layers, MatchTheReferenceOnTheBuiltInEngine)
{
    BuiltinBackend backend;
    for (const PixelFormat format : allFormats) {
        expectLayersMatch(backend, format);
        expectLayersMatch(backend, format, {1, 1});
    }
}

TEST(Layers, MatchTheReferenceWithCpuKernels)
{
    opencl::OpenClBackend backend(engineOf(opencl::Shape::Cpu));
    for (const PixelFormat format : {rgb8, rgba16})
        expectLayersMatch(backend, format);
}

TEST(Layers, MatchTheReferenceWithGpuKernels)
{
    opencl::OpenClBackend backend(engineOf(opencl::Shape::Gpu));
    for (const PixelFormat format : {rgba8, rgb16, grey8, greyAlpha16}) {
        expectLayersMatch(backend, format);
        expectLayersMatch(backend, format, {1, 1});
    }
}

TEST(Layers, MatchTheReferenceWhenNeitherPictureNorMaskFitsTheDevice)
{
    opencl::OpenClBackend backend(engineOf(opencl::Shape::Gpu, 12'000));
    for (const PixelFormat format : {grey8, rgba8})
        expectLayersMatch(backend, format);
}

TEST(Layers, MatchTheReferenceWhenATeamSharesTheirRows)
{
    std::vector<std::unique_ptr<Backend>> members;
    members.push_back(std::make_unique<BuiltinBackend>());
    members.push_back(std::make_unique<BuiltinBackend>());
    TeamBackend team(std::move(members), {}, [](const Error&) { return std::make_unique<BuiltinBackend>(); });

    // A team shares only large rectangles, from the third call with one operation.
    const Image source = sceneImage({600, 500}, grey8, 3);
    const Layer layer{
        SurfaceBlur{1, 400, Mode::Rgb, 2}, {.amount = 70}, Mask(noiseImage(source.size(), grey16, 4).view())};
    const Image expected = referenceEdit(source.view(), {{layer}});
    const Image mask = layer.mask.toImage();
    for (unsigned call = 0; call < 3; ++call) {
        Image result = noiseImage(source.size(), grey8, call);
        team.apply({source, source.bounds(), result}, {{layer.operation, layer.blend, &mask}});
        EXPECT_EQ(differences(result.view(), expected.view()), "") << call;
    }
}

TEST(Layers, AllStepsOfOneStayOnADeviceWithItsOwnMemory)
{
    opencl::OpenClBackend backend(engineOf(opencl::Shape::Gpu));
    Discrete discrete(backend);
    const Image source = sceneImage({150, 140}, rgba8, 5);
    Image result(source.size(), rgba8);
    render(discrete, source, {{{SurfaceBlur{3, 400, Mode::Luma, 5}, {.amount = 60}}}}, result);
    EXPECT_EQ(discrete.requests, 1);
    EXPECT_EQ(backend.bytesSent(), source.view().spanBytes());
}

TEST(Layers, AWholeEditStaysOnADeviceWithItsOwnMemory)
{
    opencl::OpenClBackend backend(engineOf(opencl::Shape::Gpu));
    Discrete discrete(backend);
    const Image source = sceneImage({420, 300}, rgb8, 5);
    const Image mask = noiseImage(source.size(), grey16, 4);
    const Layer blur{SurfaceBlur{7, 400, Mode::Luma, 2}, {}, Mask(mask.view())};
    BuiltinBackend builtin;
    // Denoise works on a grid, which a layer before it must not shift.
    const Layer denoise{Denoise{.method = DenoiseMethod::Classic}};
    for (const Edit& edit : {Edit{{denoise, blur}}, Edit{{blur, denoise}}}) {
        Image expected(source.size(), rgb8);
        render(builtin, source, edit, expected);
        Image result(source.size(), rgb8);
        const Rect part{201, 163, 55, 41};
        discrete.requests = 0;
        renderRegion(discrete, source, edit, part, result);
        EXPECT_EQ(discrete.requests, 1);
        EXPECT_EQ(differences(result.view().cropped(part), expected.view().cropped(part)), "");

        const Image fresh = Image::copyOf(source.view());
        const std::uint64_t sentBefore = backend.bytesSent();
        render(discrete, fresh, edit, result);
        EXPECT_EQ(backend.bytesSent() - sentBefore, source.view().spanBytes() + mask.view().spanBytes());
        EXPECT_EQ(differences(result.view(), expected.view()), "");
    }
}

class LayersInAWorker : public Machine {
protected:
    LayersInAWorker() { installPocl(); }
};

TEST_F(LayersInAWorker, MatchTheReference)
{
    const auto backend = Devices(setup).open("cpu");
    for (const PixelFormat format : {rgb8, rgba16})
        expectLayersMatch(*backend, format);
}

TEST_F(LayersInAWorker, TakeMoreMasksThanOneMessageCarries)
{
    const auto backend = Devices(setup).open("cpu");
    const Image source = sceneImage({60, 50}, rgb8, 6);
    const Image mask = noiseImage(source.size(), grey16, 4);
    const Layer layer{SurfaceBlur{1, 400}, {}, Mask(mask.view())};
    const Image expected = referenceEdit(source.view(), {std::vector(9, layer)});
    Image result(source.size(), rgb8);
    const Rect part{20, 15, 30, 25};
    backend->apply({source, part, result}, Chain(9, {layer.operation, {}, &mask}));
    EXPECT_EQ(differences(result.view().cropped(part), expected.view().cropped(part)), "");
}

TEST_F(LayersInAWorker, KnowWhereAPartLiesInItsPicture)
{
    // Masks and the dither go by that place.
    const Image picture = sceneImage({150, 140}, rgb8, 7);
    const Layer layer{
        SurfaceBlur{2, 400, Mode::Rgb, 2}, {}, Mask(noiseImage(picture.size(), grey16, 4).view())};
    const Rect rect{61, 47, 30, 25};
    BuiltinBackend builtin;
    const auto worker = Devices(setup).open("cpu");
    Discrete discrete(*worker);
    for (const Edit& edit :
         {Edit{{layer, layer}}, Edit{.layers = {layer}, .precision = Precision::Sixteen}}) {
        Image expected(picture.size(), rgb8);
        render(builtin, picture, edit, expected);
        const Rect read = inputFor(edit, rect, picture.size());
        const Image part = Image::copyOf(picture.view().cropped(read));
        for (Backend* backend : std::array<Backend*, 3>{&builtin, worker.get(), &discrete}) {
            Image result(part.size(), rgb8);
            const HostTask task{part, rect.relativeTo(read.origin()), result, read.origin()};
            renderPart(*backend, task, picture.size(), edit);
            EXPECT_EQ(differences(result.view().cropped(task.rect), expected.view().cropped(rect)), "");
            EXPECT_THROW(renderPart(*backend, {part, task.rect, result, {149, 0}}, picture.size(), edit),
                         Error);
        }
    }
}

TEST_F(LayersInAWorker, TakeBorrowedPixels)
{
    const auto backend = Devices(setup).open("cpu");
    Discrete discrete(*backend);
    Image owner = sceneImage({90, 70}, rgb8, 6);
    const Image source = Image::borrow(owner.edit().cropped({5, 6, 70, 50}));
    Image result(source.size(), rgb8);
    const Edit edit = variedEdit(source.size());
    for (const Edit& part : {edit, Edit{{edit.layers.back()}}}) {
        renderRegion(discrete, source, part, {20, 15, 30, 25}, result);
        EXPECT_EQ(differences(result.view().cropped({20, 15, 30, 25}),
                              referenceEdit(source.view(), part).view().cropped({20, 15, 30, 25})),
                  "");
    }
}

TEST_F(LayersInAWorker, SurviveItsDeathBetweenTwoLayers)
{
    pid_t worker = 0;
    setup.worker.onStage = [&](DriverStage, pid_t id) { worker = id; };
    const Image source = sceneImage({150, 140}, rgb8, 7);
    const Edit edit = variedEdit(source.size());
    const Image expected = referenceEdit(source.view(), edit);

    // The first death costs a restart. After the second, the built-in engine does the last layer.
    for (const std::size_t kills : {1U, 2U}) {
        const auto backend = openPocl(Devices(setup));
        std::set<pid_t> killed;
        const auto killAfterEachLayer = [&](double share) {
            const double layersDone = 3 * share;
            if (std::abs(layersDone - std::round(layersDone)) < 1e-9 && killed.size() < kills &&
                killed.insert(worker).second)
                kill(worker, SIGKILL);
        };
        Image result(source.size(), rgb8);
        EXPECT_TRUE(render(*backend, source, edit, result, {.progress = killAfterEachLayer}).finished);
        EXPECT_EQ(killed.size(), kills);
        EXPECT_EQ(backend->device().type, kills == 1 ? DeviceType::Cpu : DeviceType::Builtin);
        EXPECT_EQ(differences(result.view(), expected.view()), "");
    }
}

} // namespace
} // namespace satin::test
