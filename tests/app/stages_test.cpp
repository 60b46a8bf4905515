#include "builtin/builtin_backend.h"
#include "develop/developer.h"
#include "sensor/mosaic.h"
#include "stages/stages.h"
#include "support/test_images.h"

#include <gtest/gtest.h>

namespace satin::test {
namespace {

SensorLight sensorScene()
{
    return {.pixels = sceneImage({60, 40}, rgb16, 1), .camera = {.crop = {0, 0, 60, 40}}};
}

Image developedScene(Development development)
{
    const SensorLight light = sensorScene();
    return Developer(light, development).developed(light.pixels.view());
}

Pipeline rawPipeline()
{
    Mosaic mosaic{sensorScene(), [](SensorLight& light, const Control& control) {
                      light.isDemosaiced = !control.cancelled();
                      return light.isDemosaiced;
                  }};
    mosaic.light.isDemosaiced = false;
    return {{.image = Image({60, 40}, rgb16), .mosaic = std::make_shared<Mosaic>(std::move(mosaic))},
            {.layers = {{SurfaceBlur{2, std::nullopt}}}, .development = {-7}}};
}

TEST(Stages, RunInTheirOrderAndOnceWhereverTheyArePaused)
{
    BuiltinBackend backend;
    const Edit edit = rawPipeline().edit;
    Image expected({60, 40}, rgb16);
    render(backend, developedScene(edit.development), edit, expected);

    for (const Stage pause : {Stage::Sensor, Stage::Develop, Stage::Analysis, Stage::Layers, Stage::Output}) {
        Pipeline pipeline = rawPipeline();
        int outputs = 0;
        pipeline.output = [&](const Picture& result) {
            ++outputs;
            EXPECT_EQ(differences(result.image.view(), expected.view()), "");
        };
        ASSERT_TRUE(runStages(pipeline, pause, {}, &backend));
        EXPECT_EQ(isMeasured(pipeline.edit.layers[0].operation), pause >= Stage::Analysis);
        ASSERT_TRUE(runStages(pipeline, Stage::Output, {}, &backend));
        EXPECT_EQ(outputs, 1);
    }
}

TEST(Stages, DevelopAgainOnlyForAnotherDevelopment)
{
    Pipeline first = rawPipeline();
    runStages(first, Stage::Develop);
    const Picture& picture = first.picture;
    for (const int exposure : {-7, 5}) {
        Pipeline again{
            {.image = picture.image.alias(), .light = picture.light, .development = picture.development},
            {.development = {exposure}}};
        runStages(again, Stage::Develop);
        EXPECT_EQ(again.picture.image.revision() == picture.image.revision(), exposure == -7);
        EXPECT_EQ(differences(again.picture.image.view(), developedScene({exposure}).view()), "");
    }
}

TEST(Stages, DemosaicPlainlyOnlyWhereTheResultNeedsIt)
{
    for (const auto& [layer, isNeeded] : {std::pair{Layer{Denoise()}, false},
                                          {{Denoise(), {.amount = 99}}, true},
                                          {{Denoise{.colour = 99}}, true},
                                          {{Denoise{.method = DenoiseMethod::Classic}}, true}}) {
        Pipeline pipeline = rawPipeline();
        pipeline.edit.layers = {layer};
        runStages(pipeline, Stage::Analysis);
        EXPECT_EQ(pipeline.picture.light->isDemosaiced, isNeeded);
    }
}

TEST(Stages, StopAtTheOneThatIsCancelled)
{
    std::stop_source stop;
    stop.request_stop();
    Pipeline pipeline = rawPipeline();
    EXPECT_FALSE(runStages(pipeline, Stage::Analysis, {stop.get_token()}));
    EXPECT_EQ(pipeline.finished, std::nullopt);
}

} // namespace
} // namespace satin::test
