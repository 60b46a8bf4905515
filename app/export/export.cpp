#include "export/export.h"

#include "base/system_message.h"
#include "colour/colour_profile.h"
#include "edit/detail_layer.h"
#include "files/recipe_files.h"
#include "files/stack_edit.h"
#include "image/depth_change.h"
#include "image/memory_check.h"
#include "picture/mapped_samples.h"

#include <algorithm>
#include <array>

namespace satin {
namespace {

Permits permitsForPictures(const ExportFiles& files)
{
    return {.overwrite = files.options.overwrite, .makeFolders = files.makesFolders};
}

Permits permitsForResult(const ExportFiles& files)
{
    return {files.options.overwrite, files.makesFolders, files.sourceKey};
}

Permits permitsForRecipe(const ExportFiles& files)
{
    return {.overwrite = true, .makeFolders = files.makesFolders};
}

/// White if no layer has one. Throws a Usage error if they have different ones.
Mask onlyMaskOf(const Edit& edit, Size size)
{
    Mask found;
    for (const Layer& layer : edit.layers) {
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

/// What the result's file gets.
enum class Numbers {
    /// The pixels as they were filtered.
    Pixels,
    /// The source's own, changed.
    Samples,
    /// The same as an image, for a format that holds only those.
    SamplesAsPixels,
};

Numbers numbersFor(const MappedSamples* mapped, Size size, const Metadata& metadata, const ExportFiles& files)
{
    if (mapped == nullptr)
        return Numbers::Pixels;
    const SampleFormat& samples = mapped->samples().format();
    const FileFormat format = formatFor(files.result, files.options);
    const std::optional<Depth> depth = files.options.depth;
    const bool keepsType =
        !depth || (!isFloat(samples.type) && static_cast<int>(*depth) == bitsOf(samples.type));
    if (!keepsType || files.web.sizeFor(size) != size ||
        (files.web.convertsToSrgb && !isLikeSrgb(metadata.profile)))
        return Numbers::Pixels;
    if (canHold(format, samples))
        return Numbers::Samples;
    const bool fitsImage = samples.isPlain() && !samples.isPremultiplied &&
                           (samples.type == SampleType::UInt8 || traitsOf(format).holdsSixteenBits);
    return fitsImage && mapped->hasOwnUnits() ? Numbers::SamplesAsPixels : Numbers::Pixels;
}

} // namespace

/// A detail layer belongs to one page.
bool holdsEveryPage(const SourceExtras& extras, const ExportFiles& files)
{
    return extras.stack && files.detail.empty() &&
           traitsOf(formatFor(files.result, files.options)).holdsMeasuredData;
}

Notes foreseeLosses(const SourceExtras& extras, Size size, const Metadata& metadata, const ExportFiles& files)
{
    Notes notes;
    if (extras.stack && !holdsEveryPage(extras, files))
        notes.push_back(
            Message("one-page-written",
                    "only page %1 of %2 was written; TIFF and FITS hold them all, without a detail layer",
                    extras.page + 1, extras.stack->info().pageCount));
    if (!extras.samples)
        return notes;
    const SampleFormat& samples = extras.samples->samples().format();
    const Numbers numbers = numbersFor(extras.samples.get(), size, metadata, files);
    if (const ValueRange range = extras.samples->range();
        numbers == Numbers::Pixels && (extras.samples->hasOwnUnits() || isFloat(samples.type)))
        notes.push_back(Message("values-became-levels",
                                "the values %1 to %2 became black to white, and any beyond were clipped",
                                formatValue(range.low), formatValue(range.high)));
    if (samples.extraChannels() > 0 &&
        (numbers != Numbers::Samples || formatFor(files.result, files.options) != FileFormat::Tiff))
        notes.push_back(Message("extra-channels-left-out", "channels beyond colour and alpha were left out"));
    return notes;
}

void ExportFiles::check() const
{
    OutputSet trial;
    trial.add(result, permitsForResult(*this));
    if (!detail.empty()) {
        checkDetailPath(detail);
        checkDetailAllows(web);
        trial.add(detail, permitsForPictures(*this));
    }
    if (!mask.empty()) {
        checkMaskPath(mask);
        trial.add(mask, permitsForPictures(*this));
    }
    if (!recipe.empty())
        trial.add(recipe, permitsForRecipe(*this));
}

void checkDetailPath(const std::filesystem::path& path)
{
    if (!holdsSixteenBitsExactly(path))
        throw Error(
            Error::Kind::Usage,
            Message("detail-format", "%1: the detail layer needs 16 exact bits; use PNG or TIFF", path));
}

void checkDetailAllows(const WebOptions& web)
{
    if (web.changesPixels())
        throw Error(Error::Kind::Usage,
                    Message("detail-of-changed-result",
                            "a detail layer cannot restore a result that is resized or converted to sRGB"));
}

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
    m_pipeline.output = [web = m_files.web](Picture& result) { prepareForWeb(result, web); };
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
    picture.light.reset();
    m_extras.samples = std::move(picture.samples);
    if (!m_files.mask.empty())
        m_mask = onlyMaskOf(m_pipeline.edit, picture.image.size());
    return std::exchange(picture.notes, {});
}

/// At the source's precision, any change of depth is left to the writer, which rounds.
Depth Export::resultDepth() const
{
    const Picture& source = m_pipeline.picture;
    if (m_edit.precision == Precision::Source ||
        numbersFor(m_extras.samples.get(), source.image.size(), source.metadata, m_files) != Numbers::Pixels)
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
    const Image& source = m_pipeline.picture.image;
    if (!m_files.detail.empty())
        m_source = source.alias();
    m_pipeline.target.emplace(source.size(), PixelFormat{source.format().channels, resultDepth()});
    runStages(m_pipeline, Stage::Layers, control, &backend);
    return m_pipeline.report;
}

RenderReport Export::renderStack(Backend& backend, const Control& control)
{
    // Its own page is read again in its turn.
    m_pipeline.picture.image = Image({1, 1}, {});
    m_extras.samples.reset();
    const int count = m_extras.stack->info().pageCount;
    m_resultFile = &m_staged.add(m_files.result, permitsForResult(m_files));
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
    }
    addNewKinds(m_notes, writer.notes());
    total.finished = true;
    return total;
}

std::optional<Notes> Export::write(const Control& control)
{
    const bool hasDetail = !m_files.detail.empty();
    const double detailShare = hasDetail ? 0.6 : 0;

    OutputSet outputs;
    if (!m_files.recipe.empty() &&
        !stageRecipe(outputs, m_files.recipe, m_edit, permitsForRecipe(m_files), control.stop))
        return std::nullopt;
    if (hasDetail && !stageDetail(outputs, control.part(0, detailShare)))
        return std::nullopt;
    if (m_mask.exists() &&
        !stageMask(outputs.add(m_files.mask, permitsForPictures(m_files)), m_mask, control.stop))
        return std::nullopt;
    if (m_resultFile == nullptr) {
        m_resultFile = &m_staged.add(m_files.result, permitsForResult(m_files));
        PictureWriter writer(*m_resultFile, m_files.options);
        if (!addResultTo(writer, control.part(detailShare, 1)))
            return std::nullopt;
        addNewKinds(m_notes, writer.notes());
    }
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
    const Metadata& metadata = m_pipeline.picture.metadata;
    const Numbers numbers = numbersFor(m_extras.samples.get(), result.size(), metadata, m_files);
    addNewKinds(m_notes, foreseeLosses(m_extras, result.size(), metadata, m_files));
    runStages(m_pipeline, Stage::Output);
    addNewKinds(m_notes, m_pipeline.picture.notes);
    if (numbers == Numbers::Pixels)
        return writer.add(result.view(), metadata, control);
    const Samples changed = m_extras.samples->changedTo(result.view());
    return numbers == Numbers::Samples ? writer.add(result.view(), metadata, control, &changed)
                                       : writer.add(changed.asImage().view(), metadata, control);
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
    std::optional<Image> widened;
    if (source.format != result.format) {
        View& narrow = source.format.depth == Depth::Eight ? source : result;
        widenPixels(narrow,
                    widened.emplace(narrow.size, PixelFormat{narrow.format.channels, Depth::Sixteen}).edit());
        narrow = widened->view();
    }
    return stagePicture(outputs.add(m_files.detail, permitsForPictures(m_files)),
                        detailLayer(source, result).view(), kept, {.strip = m_files.options.strip}, control)
        .has_value();
}

} // namespace satin
