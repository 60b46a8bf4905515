#include "stages/stages.h"

#include "base/error.h"
#include "develop/developer.h"
#include "picture/data_notes.h"
#include "sensor/mosaic.h"
#include "sensor/sensor_layer.h"
#include "skin/skin_selection.h"

namespace satin {
namespace {

bool needsOriginal(const Pipeline& pipeline)
{
    return pipeline.showsOriginal || pipeline.picture.interpretation.range ||
           !isAllSensorLayer(pipeline.edit);
}

bool runSensor(Pipeline& pipeline, const Control& control)
{
    const std::shared_ptr<Mosaic> mosaic = std::exchange(pipeline.picture.mosaic, nullptr);
    if (!mosaic)
        return true;
    SensorLight& light = mosaic->light;
    if (!light.camera.refusal.empty() && !pipeline.endsInLight)
        throw Error(Error::Kind::File, light.camera.refusal);
    if (!light.isDemosaiced && needsOriginal(pipeline) && !mosaic->demosaic(light, control))
        return false;
    pipeline.picture.light = std::make_shared<const SensorLight>(std::move(light));
    return true;
}

void runDevelop(Pipeline& pipeline)
{
    Picture& picture = pipeline.picture;
    const Development wanted = pipeline.edit.development;
    if (!picture.light || picture.development == wanted || !needsOriginal(pipeline))
        return;
    picture.image = Developer(*picture.light, wanted).developed(picture.light->pixels.view());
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
        pipeline.faceCount = static_cast<int>(skin->faces.size());
        pipeline.edit = withSkin(std::move(pipeline.edit), *skin);
    }
    if (awaitsBackground(pipeline.edit)) {
        const std::optional<Mask> background =
            findBackground(picture.image.view(), picture.metadata.profile, stop);
        if (!background)
            return false;
        pipeline.edit = withBackground(std::move(pipeline.edit), *background);
    }
    for (std::size_t index = 0; picture.light && index < pipeline.edit.layers.size(); ++index) {
        Layer& layer = pipeline.edit.layers[index];
        if (layer.visible && (pipeline.endsInLight || worksOnSensor(pipeline.edit, index)))
            layer.operation = measuredOnSensor(layer, *picture.light);
    }
    pipeline.edit = pipeline.edit.measuredOn(
        Original(picture.image.view(), picture.metadata.coding.jpeg, isMeasuredData(picture)));
    return true;
}

/// Applies the layer to the picture, or to the light if that is what the pipeline ends in.
RenderReport runOnLight(Pipeline& pipeline, const Layer& layer, Backend& backend, const Control& control)
{
    Picture& picture = pipeline.picture;
    const SensorLight& light = *picture.light;
    Image denoised(light.pixels.size(), light.pixels.format());
    const Rect rect = pipeline.endsInLight || light.camera.warp ? denoised.bounds() : light.camera.crop;
    const RenderReport report =
        renderRegion(backend, light.pixels, {{{layer.operation}}}, rect, denoised, control);
    if (!report.finished)
        return report;
    if (pipeline.endsInLight) {
        blendLight(layer, light, picture.image.view(), denoised);
        picture.light = std::make_shared<const SensorLight>(light.withPixels(std::move(denoised)));
        return report;
    }
    Image result = Developer(light, pipeline.edit.development).developed(denoised.view());
    if (layer.mask.exists() || !layer.blend.isFullStrength())
        blendLayer(layer, picture.image.view(), result.view(), {}, result.edit());
    picture.image = std::move(result);
    picture.light.reset();
    return report;
}

bool runLayers(Pipeline& pipeline, const Edit& edit, Backend& backend, const Control& control)
{
    Image& source = pipeline.picture.image;
    Image result = pipeline.target ? *std::exchange(pipeline.target, std::nullopt)
                                   : Image(source.size(), source.format());
    const Pipeline::Part part = pipeline.part.value_or(Pipeline::Part{source.bounds(), {}, source.size()});
    pipeline.report =
        renderPart(backend, {source, part.written, result, part.origin}, part.pictureSize, edit, control);
    if (pipeline.report.finished)
        source = std::move(result);
    return pipeline.report.finished;
}

bool runLayersOnRaw(Pipeline& pipeline, Backend& backend, const Control& control)
{
    Edit rest = pipeline.edit;
    rest.validate(pipeline.picture.image.size());
    const std::optional<std::size_t> first =
        pipeline.endsInLight ? firstDenoiseOf(rest) : sensorLayerOf(rest);
    pipeline.report = {.finished = true};
    if (!first)
        return pipeline.endsInLight || runLayers(pipeline, rest, backend, control);
    const Layer layer = std::exchange(rest.layers[*first], {.visible = false});
    const bool isAlone = pipeline.endsInLight || std::ranges::none_of(rest.layers, &Layer::isActive);
    const double share = isAlone ? 1 : 0.5;
    const RenderReport onLight = pipeline.report =
        runOnLight(pipeline, layer, backend, control.part(0, share));
    if (isAlone || !onLight.finished)
        return onLight.finished;
    runLayers(pipeline, rest, backend, control.part(share, 1));
    pipeline.report.wall += onLight.wall;
    pipeline.report.compute += onLight.compute;
    return pipeline.report.finished;
}

bool runStage(Pipeline& pipeline, Stage stage, const Control& control, Backend* backend)
{
    switch (stage) {
    case Stage::Sensor:
        return runSensor(pipeline, control);
    case Stage::Develop:
        runDevelop(pipeline);
        break;
    case Stage::Analysis:
        return runAnalysis(pipeline, control.stop);
    case Stage::Layers:
        if (backend == nullptr)
            throw std::logic_error("the layers need a backend");
        return pipeline.picture.light ? runLayersOnRaw(pipeline, *backend, control)
                                      : runLayers(pipeline, pipeline.edit, *backend, control);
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
