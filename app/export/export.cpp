#include "export/export.h"

#include "base/system_message.h"
#include "colour/colour_profile.h"
#include "edit/detail_layer.h"
#include "export/raw_results.h"
#include "files/recipe_files.h"
#include "files/stack_edit.h"
#include "image/depth_change.h"
#include "image/memory_check.h"
#include "picture/mapped_samples.h"
#include "sensor/sensor_layer.h"
#include "skin/face_layers.h"

#include <algorithm>
#include <array>

namespace satin {
namespace {

/// White if no layer has one. Throws a Usage error if they have different ones.
Mask onlyMaskOf(const Edit& edit, Size size)
{
    Mask found;
    for (const Edit joined = withFacesJoined(edit); const Layer& layer : joined.layers) {
        if (!layer.visible || !layer.mask.exists())
            continue;
        if (found.exists() && !haveSamePixels(found, layer.mask))
            throw Error(
                Error::Kind::Usage,
                Message("masks-differ", "the layers have different masks, so there is no one mask to save"));
        found = layer.mask;
    }
    return found.exists() ? found : Mask(size, Mask::white);
}

} // namespace

ExportMemory::ExportMemory(Size size, PixelFormat source, const Edit& edit, const ExportFiles& files)
{
    // At a precision of 16, the result and every picture on the way to it may have 16 bits.
    const PixelFormat working = workingFormat(edit, source);
    result = static_cast<std::uint64_t>(size.area()) * working.bytesPerPixel();

    const auto hasSteps = [](const Layer& layer) {
        return layer.isActive() && stepFootprintsOf(layer.operation).size() > 1;
    };
    const std::array needsSpare{std::ranges::count_if(edit.layers, &Layer::isActive) > 1,
                                std::ranges::any_of(edit.layers, hasSteps), working != source};
    rendering = result * std::ranges::count(needsSpare, true);

    encoding = encoderMemory(formatFor(files.result, files.options), files.web.sizeFor(size), files.options);
    const std::uint64_t atSixteenBits = static_cast<std::uint64_t>(size.area()) * source.channelCount() * 2;
    if (!files.detail.empty() || files.options.depth == Depth::Sixteen)
        copies = atSixteenBits;
}

Export::Export(Picture source, Edit edit, ExportFiles files, std::shared_ptr<PictureReader> stack, int page)
    : m_pipeline{std::move(source), {}}, m_edit(std::move(edit)),
      m_files(std::move(files)), m_extras{nullptr, std::move(stack), page}
{
    const Picture& picture = m_pipeline.picture;
    m_edit.validate();
    m_files.options =
        settledFor(picture.metadata.coding, formatFor(m_files.result, m_files.options), m_files.options);
    fitEditToPicture();
    m_pipeline.showsOriginal = !m_files.detail.empty();
    m_pipeline.endsInLight = formatFor(m_files.result, m_files.options) == FileFormat::Dng;
    if (m_pipeline.endsInLight) {
        checkDngOf(picture.format, m_files);
        m_pipeline.edit = editForDng(m_pipeline.edit, m_notes);
    }
    m_files.web.convertsToSrgb = m_files.web.convertsToSrgb || narrowsColours(picture.metadata, m_files);
    m_pipeline.output = [web = m_files.web, depth = resultDepth()](Picture& result) {
        prepareForWeb(result, web);
        if (result.format == FileFormat::Raw && depth == Depth::Eight) {
            Image narrow(result.image.size(), {result.image.format().channels, depth});
            ditherPixels(result.image.view(), {}, narrow.edit());
            result.image = std::move(narrow);
        }
    };
}

void Export::fitEditToPicture()
{
    const Size size = m_pipeline.picture.image.size();
    if (m_extras.stack && !fitsSize(m_edit, size) && pageThatFits(m_edit, *m_extras.stack))
        m_pipeline.edit = NamedMasks(fittedToPage(m_edit, size, m_notes)).readFor(size);
    else
        m_pipeline.edit = m_edit = NamedMasks(m_edit).readFor(size);
}

std::optional<Notes> Export::prepare(const Control& control)
{
    if (!runStages(m_pipeline, Stage::Analysis, control))
        return std::nullopt;
    Picture& picture = m_pipeline.picture;
    if (!m_pipeline.endsInLight && !sensorLayerOf(m_pipeline.edit))
        picture.light.reset();
    m_extras.samples = std::move(picture.samples);
    if (!m_files.mask.empty())
        m_mask = onlyMaskOf(m_pipeline.edit, picture.image.size());
    if (!m_files.sourceKey.empty())
        checkNothingIsLost(foreseeLosses(picture.image.view(), m_extras, picture.metadata, m_files), m_files);
    return std::exchange(picture.notes, {});
}

/// At the source's precision, any change of depth is left to the writer, which rounds.
Depth Export::resultDepth() const
{
    const Picture& source = m_pipeline.picture;
    if (m_edit.precision == Precision::Source ||
        numbersFor(m_extras, source.metadata, m_files) != Numbers::Pixels)
        return source.image.format().depth;
    return traitsOf(formatFor(m_files.result, m_files.options)).holdsSixteenBits
               ? m_files.options.depth.value_or(source.image.format().depth)
               : Depth::Eight;
}

RenderReport Export::render(Backend& backend, const Control& control)
{
    if (m_pipeline.finished < Stage::Analysis && !prepare({control.stop}))
        return {};
    if (holdsEveryPage(m_extras, m_files))
        return renderStack(backend, control);
    const Image source = m_pipeline.picture.image.alias();
    if (!m_files.detail.empty())
        m_source = source.alias();
    // A raw file's result is dithered once it has its final colours.
    if (m_pipeline.picture.format != FileFormat::Raw)
        m_pipeline.target.emplace(source.size(), PixelFormat{source.format().channels, resultDepth()});
    runStages(m_pipeline, Stage::Layers, control, &backend);

    const Picture& result = m_pipeline.picture;
    const bool keepsPixels = result.format != FileFormat::Raw &&
                             m_files.web.sizeFor(source.size()) == source.size() &&
                             (!m_files.web.convertsToSrgb || isLikeSrgb(result.metadata.profile));
    if (m_pipeline.report.finished && keepsPixels && samePixels(source.view(), result.image.view())) {
        // An amount of 0 is how one asks for a plain conversion, whose pixels are upright.
        const bool isConversion = std::ranges::any_of(
            m_edit.layers, [](const Layer& layer) { return layer.visible && !layer.isActive(); });
        m_reuse = isConversion ? Reuse::IfUpright : Reuse::EvenIfTurned;
    }
    return m_pipeline.report;
}

RenderReport Export::renderStack(Backend& backend, const Control& control)
{
    // Its own page is read again in its turn.
    m_pipeline.picture.image = Image({1, 1}, {});
    m_extras.samples.reset();
    const int count = m_extras.stack->info().pageCount;
    m_resultFile = &m_staged.add(m_files.result, m_files.permitsForResult());
    PictureWriter writer(*m_resultFile, m_files.options, count);
    RenderReport total;
    for (int index = 0; index < count; ++index) {
        const Control part = control.part(1.0 * index / count, (index + 1.0) / count);
        std::optional<Picture> picture = m_extras.stack->decode(part.part(0, 0.2), index);
        if (!picture)
            return total;
        const Edit edit = fittedToPage(m_edit, picture->image.size(), m_notes);
        Export page(std::move(*picture), edit, m_files);
        const std::optional<Notes> notes = page.prepare({part.stop});
        if (!notes)
            return total;
        addNewKinds(m_notes, *notes);
        const RenderReport report = page.render(backend, part.part(0.2, 0.7));
        total.wall += report.wall;
        total.compute += report.compute;
        if (!report.finished || !page.addResultTo(writer, part.part(0.7, 1)))
            return total;
        addNewKinds(m_notes, page.m_notes);
        addNewKinds(m_losses, page.m_losses);
    }
    total.finished = true;
    return total;
}

std::optional<Notes> Export::write(const Control& control)
{
    const bool hasDetail = !m_files.detail.empty();
    const double detailShare = hasDetail ? 0.6 : 0;

    OutputSet outputs;
    if (!m_files.recipe.empty() &&
        !stageRecipe(outputs, m_files.recipe, m_edit, m_files.permitsForRecipe(), control.stop))
        return std::nullopt;
    if (hasDetail && !stageDetail(outputs, control.part(0, detailShare)))
        return std::nullopt;
    if (m_mask.exists() &&
        !stageMask(outputs.add(m_files.mask, m_files.permitsForPictures()), m_mask, control.stop))
        return std::nullopt;
    if (m_resultFile == nullptr) {
        m_resultFile = &m_staged.add(m_files.result, m_files.permitsForResult());
        PictureWriter writer(*m_resultFile, m_files.options);
        if (!addResultTo(writer, control.part(detailShare, 1)))
            return std::nullopt;
    }
    checkNothingIsLost(m_losses, m_files);
    addNewKinds(m_notes, messagesOf(m_losses));
    if (const std::error_code error =
            m_files.datesFrom.empty() ? std::error_code() : m_resultFile->copyDatesOf(m_files.datesFrom))
        m_notes.push_back(
            Message("dates-not-kept", "the file's dates could not be kept: %1", systemMessage(error)));
    // The result comes last: a batch that resumes takes it as the sign that the picture is done.
    outputs.add(std::move(m_staged));
    if (!outputs.commit(control.stop))
        return std::nullopt;

    if (faceCount() == 0)
        m_notes.push_back(Message("no-face", "no face was found, so no skin was changed"));
    if (const FileFormat format = formatFor(m_files.result, m_files.options);
        hasDetail && isLossy(format, m_files.options))
        m_notes.push_back(Message("detail-of-lossy-result",
                                  "%1 changes the result, so the detail layer will not restore the original "
                                  "exactly; use PNG or TIFF",
                                  traitsOf(format).name));
    control.report(1);
    return m_notes;
}

std::optional<Notes> Export::run(Backend& backend, const Control& control)
{
    const double renderShare = holdsEveryPage(m_extras, m_files) ? 0.99 : m_files.detail.empty() ? 0.5 : 0.3;
    const Image& source = m_pipeline.picture.image;
    m_files.check();
    checkFormatHolds(m_files.result, formatFor(m_files.result, m_files.options),
                     m_files.web.sizeFor(source.size()));
    checkMemory(source.size(), ExportMemory(source.size(), source.format(), m_edit, m_files).total());
    if (!render(backend, control.part(0, renderShare)).finished)
        return std::nullopt;
    return write(control.part(renderShare, 1));
}

bool Export::addResultTo(PictureWriter& writer, const Control& control)
{
    const Image& result = m_pipeline.picture.image;
    Metadata& metadata = m_pipeline.picture.metadata;
    const Numbers numbers = numbersFor(m_extras, metadata, m_files);
    addNewKinds(m_losses, lossesBeforeWriting(m_extras, metadata, m_files));
    std::optional<Samples> changed;
    if (numbers != Numbers::Pixels)
        changed = m_extras.samples->changedTo(result.view());

    runStages(m_pipeline, Stage::Output);
    addNewKinds(m_losses, metadata.losses);
    if (changed && changed->size() != result.size())
        changed = changed->reduced(result.size());
    metadata.tiff.description = withFilesRenamed(metadata.tiff.description, m_files.resultNamer);

    const bool isAdded = changed && numbers == Numbers::SamplesAsPixels
                             ? writer.add({changed->asImage().view(), metadata, nullptr, m_reuse}, control)
                             : writer.add({result.view(), metadata, changed ? &*changed : nullptr, m_reuse,
                                           m_pipeline.picture.light.get()},
                                          control);
    addNewKinds(m_losses, writer.losses());
    return isAdded;
}

bool Export::stageDetail(OutputSet& outputs, const Control& control) const
{
    checkDetailPath(m_files.detail);
    const Metadata& metadata = m_pipeline.picture.metadata;
    // The layer holds differences, not colours, so it must never be converted.
    const bool holdsProfile = traitsOf(formatFor(m_files.detail, {})).holdsProfile;
    const Metadata kept{.profile = holdsProfile ? metadata.profile : "", .resolution = metadata.resolution};
    View source = m_source.value().view();
    View result = m_pipeline.picture.image.view();
    // The result's file holds the source's own numbers, so the layer must restore those.
    std::optional<std::pair<Image, Image>> own;
    if (numbersFor(m_extras, metadata, m_files) != Numbers::Pixels &&
        m_extras.samples->samples().format().isPlain()) {
        own.emplace(m_extras.samples->samples().asImage(), m_extras.samples->changedTo(result).asImage());
        source = own->first.view();
        result = own->second.view();
    }
    std::optional<Image> widened;
    if (source.format != result.format) {
        View& narrow = source.format.depth == Depth::Eight ? source : result;
        widenPixels(narrow,
                    widened.emplace(narrow.size, PixelFormat{narrow.format.channels, Depth::Sixteen}).edit());
        narrow = widened->view();
    }
    return stagePicture(outputs.add(m_files.detail, m_files.permitsForPictures()),
                        detailLayer(source, result).view(), kept, {.strip = m_files.options.strip}, control)
        .has_value();
}

} // namespace satin
