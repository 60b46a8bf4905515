#include "stages/stages.h"

#include "develop/sensor_light.h"
#include "picture/data_notes.h"
#include "sensor/mosaic.h"
#include "skin/skin_selection.h"

namespace satin {
namespace {

bool runSensor(Picture& picture, const Control& control)
{
    if (!picture.mosaic)
        return true;
    std::optional<Image> linear = std::exchange(picture.mosaic, nullptr)->demosaic(control);
    if (linear)
        picture.light = std::make_shared<const SensorLight>(std::move(*linear));
    return linear.has_value();
}

void runDevelop(Picture& picture, Development wanted)
{
    if (!picture.light || picture.development == wanted)
        return;
    picture.image = picture.light->developed(wanted);
    picture.development = wanted;
    picture.samples.reset();
    settleRange(picture);
}

bool runAnalysis(Pipeline& pipeline, const std::stop_token& stop)
{
    const Picture& picture = pipeline.picture;
    if (awaitsSkin(pipeline.edit)) {
        const std::optional<skin::Skin> skin = findSkin(picture.image.view(), picture.metadata.profile, stop);
        if (!skin)
            return false;
        pipeline.faceCount = skin->faceCount;
        pipeline.edit = withSkin(std::move(pipeline.edit), *skin);
    }
    pipeline.edit = pipeline.edit.measuredOn(
        Original(picture.image.view(), picture.metadata.coding.jpeg, isMeasuredData(picture)));
    return true;
}

bool runLayers(Pipeline& pipeline, Backend& backend, const Control& control)
{
    Image& source = pipeline.picture.image;
    Image result = pipeline.target ? *std::exchange(pipeline.target, std::nullopt)
                                   : Image(source.size(), source.format());
    const Pipeline::Part part = pipeline.part.value_or(Pipeline::Part{source.bounds(), {}, source.size()});
    pipeline.report = renderPart(backend, {source, part.written, result, part.origin}, part.pictureSize,
                                 pipeline.edit, control);
    if (pipeline.report.finished)
        source = std::move(result);
    return pipeline.report.finished;
}

bool runStage(Pipeline& pipeline, Stage stage, const Control& control, Backend* backend)
{
    switch (stage) {
    case Stage::Sensor:
        return runSensor(pipeline.picture, control);
    case Stage::Develop:
        runDevelop(pipeline.picture, pipeline.edit.development);
        break;
    case Stage::Analysis:
        return runAnalysis(pipeline, control.stop);
    case Stage::Layers:
        if (backend == nullptr)
            throw std::logic_error("the layers need a backend");
        return runLayers(pipeline, *backend, control);
    case Stage::Output:
        if (pipeline.output)
            pipeline.output(pipeline.picture);
        break;
    }
    return true;
}

} // namespace

bool runStages(Pipeline& pipeline, Stage last, const Control& control, Backend* backend)
{
    // Only the sensor stage and the layers take long enough to report progress.
    const double sensorShare = !pipeline.picture.mosaic ? 0 : last < Stage::Layers ? 1 : 0.5;
    for (const Stage stage : {Stage::Sensor, Stage::Develop, Stage::Analysis, Stage::Layers, Stage::Output}) {
        if (stage <= pipeline.finished || stage > last)
            continue;
        const Control share =
            stage == Stage::Sensor ? control.part(0, sensorShare) : control.part(sensorShare, 1);
        if (!runStage(pipeline, stage, share, backend))
            return false;
        pipeline.finished = stage;
    }
    return true;
}

} // namespace satin
