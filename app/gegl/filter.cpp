#include "gegl/filter.h"

#include "devices/backend_pool.h"
#include "picture/mapped_samples.h"
#include "stages/stages.h"

namespace satin::gegl {
namespace {

Rect rectOf(const GeglRectangle& rectangle)
{
    return {rectangle.x, rectangle.y, rectangle.width, rectangle.height};
}

GeglRectangle rectangleOf(Rect rect)
{
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Never destroyed, since other threads may be using it as the host ends. Its workers end with the process.
BackendPool& pool()
{
    static auto* const backends = new BackendPool(OnFailure::MoveOn);
    return *backends;
}

bool hasType(const Babl* format, const char* type)
{
    return babl_format_get_type(format, 0) == babl_type(type);
}

/// What an operation reads for `part`. Its grid counts from the picture's corner, wherever that lies.
Rect inputOf(const Operation& operation, Rect part, Rect picture)
{
    const Rect read = footprintOf(operation).inputFor(part.relativeTo(picture.origin()), picture.size());
    return read.relativeTo({-picture.x, -picture.y});
}

/// A copy of a rectangle of a buffer, as the engine takes it.
class Patch {
public:
    Patch(GeglBuffer* buffer, const Babl* format, Rect rect)
        : m_format(format), m_rect(rect), m_image(read(buffer))
    {
    }

    const Image& image() const { return m_image; }

    /// Writes `part` of a filtered copy to its place in `buffer`. Floats get only the change, so they keep
    /// their precision, and those outside 0 to 1 stay as they are.
    void write(const Image& result, Rect part, GeglBuffer* buffer) const
    {
        const GeglRectangle place = rectangleOf(part);
        const Rect inner = part.relativeTo(m_rect.origin());
        if (!m_floats) {
            const View pixels = result.view().cropped(inner);
            return gegl_buffer_set(buffer, &place, 0, m_format, pixels.data, static_cast<int>(pixels.stride));
        }
        const Samples changed = m_floats->changedTo(result.view());
        gegl_buffer_set(buffer, &place, 0, m_format,
                        changed.row(inner.y) + inner.x * changed.format().pixelBytes(),
                        static_cast<int>(changed.rowBytes()));
    }

private:
    Image read(GeglBuffer* buffer)
    {
        checkImageSize(m_rect.width, m_rect.height);
        const GeglRectangle place = rectangleOf(m_rect);
        const auto readInto = [&](std::byte* bytes) {
            gegl_buffer_get(buffer, &place, 1, m_format, bytes, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
        };
        const PixelFormat pixels{static_cast<Channels>(babl_format_get_n_components(m_format)),
                                 hasType(m_format, "u8") ? Depth::Eight : Depth::Sixteen};
        if (!hasType(m_format, "float")) {
            Image image(m_rect.size(), pixels);
            image.expectWriting(image.bounds());
            readInto(image.edit().data);
            return image;
        }
        SampleFormat floats = sampleFormatOf(pixels);
        floats.type = SampleType::Float;
        Samples samples(m_rect.size(), floats);
        readInto(samples.row(0));
        return m_floats.emplace(std::move(samples), fullRangeOf(floats)).pixels();
    }

    const Babl* m_format;
    Rect m_rect;
    std::optional<MappedSamples> m_floats;
    Image m_image;
};

} // namespace

const Babl* workingFormatFor(const Babl* source)
{
    if (source == nullptr || (babl_get_model_flags(source) & BABL_MODEL_FLAG_CMYK) != 0)
        return babl_format("R'G'B'A float");
    const BablModelFlag model = babl_get_model_flags(source);
    const std::string curve = (model & BABL_MODEL_FLAG_LINEAR) != 0       ? ""
                              : (model & BABL_MODEL_FLAG_PERCEPTUAL) != 0 ? "~"
                                                                          : "'";
    std::string name =
        (model & BABL_MODEL_FLAG_GRAY) != 0 ? "Y" + curve : "R" + curve + "G" + curve + "B" + curve;
    name += babl_format_has_alpha(source) != 0 ? "A" : "";
    name += hasType(source, "u8") ? " u8" : hasType(source, "u16") ? " u16" : " float";
    return babl_format_with_space(name.c_str(), source);
}

int Filter::valueOf(std::string_view key) const
{
    const std::scoped_lock lock(m_mutex);
    return satin::valueOf(m_operation, key).value();
}

void Filter::setValue(std::string_view key, int steps)
{
    const std::scoped_lock lock(m_mutex);
    satin::setValue(m_operation, key, steps);
    if (m_measured)
        satin::setValue(m_measured->operation, key, steps);
}

std::string Filter::device() const
{
    const std::scoped_lock lock(m_mutex);
    return m_device;
}

void Filter::setDevice(std::string device)
{
    const std::scoped_lock lock(m_mutex);
    m_device = std::move(device);
}

GeglRectangle Filter::inputFor(const GeglRectangle& part, const GeglRectangle& picture) const
{
    const std::scoped_lock lock(m_mutex);
    const bool isReady = isMeasured(m_operation) || (m_measured && m_measured->picture == rectOf(picture));
    // One that is too large to measure, such as an endless pattern, fails in `process`.
    return isReady || rectOf(picture).area() > maximumPixels
               ? rectangleOf(inputOf(m_operation, rectOf(part), rectOf(picture)))
               : picture;
}

GeglRectangle Filter::invalidate(const GeglRectangle& changed, const GeglRectangle& picture)
{
    const std::scoped_lock lock(m_mutex);
    m_measured.reset();
    if (gegl_rectangle_is_infinite_plane(&changed) != 0)
        return changed;
    // Any pixel may change the measured noise, and with it all the others.
    GeglRectangle affected = rectangleOf(rectOf(changed).grown(footprintOf(m_operation).widestMargin()));
    if (!isMeasured(m_operation))
        gegl_rectangle_bounding_box(&affected, &changed, &picture);
    return affected;
}

Operation Filter::readyFor(GeglBuffer* input, const Babl* format, Rect picture)
{
    const std::scoped_lock lock(m_mutex);
    if (isMeasured(m_operation))
        return m_operation;
    if (!m_measured || m_measured->picture != picture || m_measured->format != format) {
        Pipeline pipeline{{Patch(input, format, picture).image().alias()}, {{{m_operation}}}};
        runStages(pipeline, Stage::Analysis);
        m_measured = {pipeline.edit.layers.front().operation, picture, format};
    }
    return m_measured->operation;
}

void Filter::process(GeglBuffer* input, const Babl* format, const GeglRectangle& part,
                     const GeglRectangle& picture, GeglBuffer* output)
{
    const Rect whole = rectOf(picture);
    const Rect written = rectOf(part).intersected(whole);
    if (written.empty())
        return;
    const Operation operation = readyFor(input, format, whole);
    const Rect read = inputOf(operation, written, whole);
    const Patch patch(input, format, read);
    Pipeline pipeline{
        .picture = {patch.image().alias()},
        .edit = {{{operation}}},
        .part = {{written.relativeTo(read.origin()), read.origin() - whole.origin(), whole.size()}}};

    // The device goes by the whole picture, since GEGL will ask for all of it.
    const std::int64_t work =
        std::min(whole.area(), maximumPixels) * costOf(operation, patch.image().format()).typical;
    BackendPool::Loan loan = pool().borrow(device(), work);
    runStages(pipeline, Stage::Layers, {}, &loan.backend());
    for (const Notice& notice : loan.takeNotices())
        g_message("Satin: %s", notice.message.text().c_str());
    patch.write(pipeline.picture.image, written, output);
}

} // namespace satin::gegl
