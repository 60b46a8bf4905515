// What the preview renders again when an edit changes, and that it always settles on the real result.

#include "builtin/builtin_backend.h"
#include "gui/document/stroke.h"
#include "gui/preview/refiner.h"
#include "render/render.h"
#include "suite.h"
#include "support/test_images.h"

#include <QTest>

#include <map>

using namespace satin;
using namespace satin::gui;
using namespace satin::test;

namespace {

constexpr Size pictureSize{1100, 700};

/// Counts the pixels that it blurs by their threshold, which tells these tests' layers apart.
class CountingBackend : public Backend {
public:
    DeviceInfo device() const override { return m_engine.device(); }
    void prepare(PixelFormat /*format*/) override {}
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override
    {
        return m_engine.tally(source, rect, settings);
    }

    Timing apply(const HostTask& task, const Chain& effects) override
    {
        for (const Effect& effect : effects)
            pixels[std::get<SurfaceBlur>(effect.operation).settings().thresholdTenths] += task.rect.area();
        return m_engine.apply(task, effects);
    }

    std::map<int, std::int64_t> pixels;

private:
    BuiltinBackend m_engine;
};

/// Layers with the thresholds 100, 200 and so on, each with a mask.
Edit maskedLayers(int count, Size size = pictureSize)
{
    Edit edit;
    for (int index = 1; index <= count; ++index)
        edit.layers.push_back({SurfaceBlur{2, 100 * index}, {}, Mask(size, 40'000)});
    return edit;
}

Mask dabbed(const Mask& mask, PenPoint centre)
{
    return Stroke(mask, {.diameter = 20}, Mask::white, centre).mask();
}

class Trial {
public:
    Trial(Edit first, std::uint64_t budgetBytes, Image picture = sceneImage(pictureSize, grey8, 2))
        : edit(std::move(first)),
          m_refiner(std::make_shared<const Photo>(Picture{std::move(picture)}, PictureFile(), QString()),
                    budgetBytes)
    {
        settle();
    }

    /// Shows `edit` as the window would, a draft first. Gives the thresholds of the layers that ran.
    std::vector<int> settle()
    {
        backend.pixels.clear();
        m_refiner.setEdit(edit);
        m_refiner.draft(backend, m_refiner.tiling().all(), 1);
        for (const Rect& block : blocksAround({}, m_refiner.tiling().all(), 3))
            m_refiner.refine(backend, block, {});
        std::vector<int> thresholds;
        thresholds.reserve(backend.pixels.size());
        for (const auto& [threshold, pixels] : backend.pixels)
            thresholds.push_back(threshold);
        return thresholds;
    }

    /// Empty if the preview has the pixels of a render from scratch.
    std::string faults() const
    {
        const Image& source = m_refiner.photo()->image();
        Image expected(source.size(), source.format());
        BuiltinBackend engine;
        render(engine, source, edit, expected);
        return differences(m_refiner.result()->pyramid.mip(0).view(), expected.view());
    }

    Refiner& refiner() { return m_refiner; }

    Edit edit;
    CountingBackend backend;

private:
    Refiner m_refiner;
};

void changeAtRandom(Edit& edit, Size size, std::mt19937& random)
{
    const auto below = [&](auto limit) { return static_cast<int>(random() % limit); };
    std::vector<Layer>& layers = edit.layers;
    const int choice = layers.empty() ? 0 : below(9);
    if (choice == 0 && layers.size() < 6) {
        layers.insert(layers.begin() + below(layers.size() + 1), {SurfaceBlur{1 + below(3), 600}});
        return;
    }
    if (below(8) == 0)
        edit.border = edit.border == Border::Wrap ? Border::Repeat : Border::Wrap;
    Layer& layer = layers[below(layers.size())];
    if (choice == 1 && below(2) == 0)
        layers.erase(layers.begin() + below(layers.size()));
    else if (choice == 2)
        std::swap(layer, layers[below(layers.size())]);
    else if (choice == 3)
        layer.visible = !layer.visible || below(3) == 0;
    else if (choice == 4)
        layer.blend = {.amount = 50 * below(3), .tones = {.low = 90 * below(2)}};
    else if (choice == 5)
        layer.operation = SurfaceBlur{1 + below(4), 100 + below(900), Mode::Rgb, 1 + below(2)};
    else if (choice == 6)
        layer.mask = below(2) == 0 ? Mask() : Mask(size, Mask::black);
    else if (layer.mask.exists()) // Just inside a tile's edge, so that the layers above carry it across.
        layer.mask = dabbed(layer.mask, {117.0 + 128 * below(3), 1.0 * below(size.height)});
}

} // namespace

class LayerPreviewTest : public QObject {
    Q_OBJECT

    using Thresholds = std::vector<int>;
    static constexpr std::uint64_t ample = LayerStack::usualBudgetBytes;
    static constexpr std::uint64_t threePictures = 3 * pictureSize.area();

private slots:
    void changingALayerRendersNothingBelowIt()
    {
        for (const std::uint64_t budget : {ample, threePictures}) {
            Trial trial(maskedLayers(3), budget);
            trial.edit.layers[2].operation = SurfaceBlur{3, 300};
            QCOMPARE(trial.settle(), Thresholds{300});
            trial.edit.layers[1].operation = SurfaceBlur{3, 200};
            QCOMPARE(trial.settle(), (Thresholds{200, 300}));
            QCOMPARE(trial.faults(), "");
        }
    }

    void withRoomForTwoPicturesADragStillSparesTheLayersBelowIt()
    {
        Trial trial(maskedLayers(3), 0);
        for (const int layer : {1, 2, 0}) {
            const int threshold = 100 * (layer + 1);
            trial.edit.layers[layer].operation = SurfaceBlur{3, threshold};
            trial.settle();
            trial.edit.layers[layer].operation = SurfaceBlur{4, threshold};
            QCOMPARE(trial.settle().front(), threshold);
            QCOMPARE(trial.faults(), "");
        }
    }

    void aBlendOrAMaskRunsOnlyTheLayersAboveItsOwn()
    {
        Trial trial(maskedLayers(3), ample);
        trial.edit.layers[2].blend.amount = 40;
        QCOMPARE(trial.settle(), Thresholds{});
        trial.edit.layers[2].mask = dabbed(trial.edit.layers[2].mask, {60, 60});
        trial.refiner().setEdit(trial.edit);
        QVERIFY(!trial.refiner().isExact({0, 0, 1, 1}) && trial.refiner().isExact({1, 0, 8, 6}));
        QCOMPARE(trial.settle(), Thresholds{});
        trial.edit.layers[1].blend.tones = {40, 200};
        QCOMPARE(trial.settle(), Thresholds{300});
        trial.edit.layers[1].name = "Sky";
        QVERIFY(!trial.refiner().setEdit(trial.edit));
        QCOMPARE(trial.faults(), "");
    }

    void paintingLowDownRendersOnlyTheTilesWithinReach()
    {
        Trial trial(maskedLayers(3), ample);
        trial.edit.layers[0].mask = dabbed(trial.edit.layers[0].mask, {320, 320});
        QVERIFY(trial.refiner().setEdit(trial.edit));
        trial.backend.pixels.clear();
        QVERIFY(trial.refiner().refine(trial.backend, trial.refiner().tiling().all(), {}));

        constexpr std::int64_t nineTiles = 9 * Tiling::side * Tiling::side;
        QCOMPARE(trial.backend.pixels, (std::map<int, std::int64_t>{{200, nineTiles}, {300, nineTiles}}));
        QCOMPARE(trial.faults(), "");
    }

    void addingHidingAndRemovingTheTopLayerLeaveTheOthersAlone()
    {
        for (const std::uint64_t budget : {ample, threePictures}) {
            Trial trial(maskedLayers(2), budget);
            trial.edit.layers.push_back(maskedLayers(3).layers.back());
            QCOMPARE(trial.settle(), Thresholds{300});
            trial.edit.layers[2].visible = false;
            QCOMPARE(trial.settle(), Thresholds{});
            QCOMPARE(trial.faults(), "");
            trial.edit.layers[2].visible = true;
            QCOMPARE(trial.settle(), Thresholds{});
            trial.edit.layers.pop_back();
            QCOMPARE(trial.settle(), Thresholds{});
            QCOMPARE(trial.faults(), "");
        }
    }

    void sixteenLayersKeepToTheBudgetAndStillSpareThoseBelowADrag()
    {
        const Size size{300, 260};
        const Pyramid source(sceneImage(size, grey8, 1));
        LayerStack stack(source, 5 * size.area());
        CountingBackend backend;
        Edit edit = maskedLayers(16, size);
        for (const int radius : {2, 3, 4}) {
            edit.layers[12].operation = SurfaceBlur{radius, 1300};
            stack.setEdit(edit);
            backend.pixels.clear();
            QVERIFY(stack.prepare(backend, 0, Tiling(size).all()).finished);
            QCOMPARE(stack.keptPictures(), 5U);
        }
        QCOMPARE(backend.pixels.begin()->first, 1300);
    }

    void anyRunOfChangesEndsInTheRealResult()
    {
        const Size size{420, 290};
        std::mt19937 random(1);
        for (const int pictures : {3, 5, 100}) {
            Trial trial(maskedLayers(4, size), pictures * size.area(), noiseImage(size, grey8, 3));
            for (int round = 0; round < 120; ++round) {
                // Some changes are overtaken by the next, after only a part has been rendered.
                do {
                    changeAtRandom(trial.edit, size, random);
                    trial.refiner().setEdit(trial.edit);
                    trial.refiner().refine(trial.backend, {static_cast<int>(random() % 4), 1, 1, 1}, {});
                } while (random() % 3 == 0);
                trial.settle();
                QCOMPARE(trial.faults(), "");
            }
        }
    }

    void aDraftOfABlendIsTheExactPictureReduced()
    {
        Trial trial({{{SurfaceBlur{9, 400}, {.amount = 50}}}}, ample, sceneImage(pictureSize, rgba8, 4));
        trial.edit.layers[0].blend.amount = 100;
        trial.refiner().setEdit(trial.edit);
        QVERIFY(trial.refiner().draft(trial.backend, trial.refiner().tiling().all(), 3));
        const Image draft = Image::copyOf(trial.refiner().result()->pyramid.mip(3).view());
        QCOMPARE(trial.settle(), Thresholds{});
        QCOMPARE(differences(draft.view(), trial.refiner().result()->pyramid.mip(3).view()), "");
    }
};

const Suite<LayerPreviewTest> layerPreviewSuite("layer_preview");

#include "layer_preview_test.moc"
