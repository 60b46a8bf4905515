#include "builtin/builtin_backend.h"
#include "develop/sensor_light.h"
#include "sensor/mosaic.h"
#include "stages/stages.h"
#include "support/test_images.h"

#include <gtest/gtest.h>

namespace satin::test {
namespace {

Image sensorScene()
{
    return sceneImage({60, 40}, rgb16, 1);
}

class SceneMosaic final : public Mosaic {
public:
    std::optional<Image> demosaic(const Control& control) override
    {
        return control.cancelled() ? std::nullopt : std::optional(sensorScene());
    }
};

Pipeline rawPipeline()
{
    return {{.image = Image(sensorScene().size(), rgb16), .mosaic = std::make_shared<SceneMosaic>()},
            {.layers = {{SurfaceBlur{2, std::nullopt}}}, .development = {-7}}};
}

TEST(Stages, RunInTheirOrderAndOnceWhereverTheyArePaused)
{
    BuiltinBackend backend;
    const Edit edit = rawPipeline().edit;
    Image expected = sensorScene();
    render(backend, SensorLight(sensorScene()).developed(edit.development), edit, expected);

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
        EXPECT_EQ(differences(again.picture.image.view(), picture.light->developed({exposure}).view()), "");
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
