#include "gui/preview/preview.h"

#include "gui/preview/refiner.h"
#include "platform/available_memory.h"
#include "sensor/sensor_layer.h"

namespace satin::gui {

/// The preview's other half, which lives on its thread. It touches the preview only inside posted calls.
class Preview::Session {
public:
    explicit Session(Preview& preview) : m_preview(preview) {}

    void serve(const Request& request, const std::stop_token& stop)
    {
        // The backend is only ever taken once this request is out of date, and may then be busy for seconds.
        std::unique_lock lock(request.backend->mutex, std::defer_lock);
        while (!lock.try_lock()) {
            if (stop.stop_requested())
                return;
        }
        takeBackend(request);
        if (!request.photo || stop.stop_requested())
            return;
        adopt(request);
        const Rect visible = m_refiner->tiling().covering(request.viewport.imageRect);
        if (!showViewport(visible, request.viewport.mip, stop))
            return;
        if (!refineInBlocks(m_refiner->tiling().all(), visible, stop))
            return;
        measure(request, stop);
        publishDevice();
    }

private:
    struct Measured {
        Operation asked;
        std::optional<Rect> flatArea;
        bool isOnSensor;
        Operation found;
    };

    void takeBackend(const Request& request)
    {
        m_backend = request.backend->backend.get();
        if (request.standIn)
            return;
        // The pixels would be the same, but whoever changes device wants to see its time.
        if (m_device && m_device != request.backend && m_refiner)
            m_refiner->startOver();
        m_device = request.backend;
        publishDevice();
    }

    void adopt(const Request& request)
    {
        if (!m_refiner || m_refiner->photo() != request.photo) {
            std::shared_ptr<DenoisedLight> denoised = m_refiner ? m_refiner->denoised() : nullptr;
            m_isResultHeldBack = denoised && denoised->light() == request.photo->light;
            m_measurer.reset();
            m_refiner.reset();
            m_measuredOperations.clear();
            m_refiner.emplace(request.photo,
                              std::min(LayerStack::usualBudgetBytes, platform::availableMemoryBytes() / 4),
                              std::move(denoised));
            m_measurer.emplace(request.photo, m_refiner->result()->pyramid.mip(0));
            m_original = request.photo->original();
            if (!m_isResultHeldBack)
                publishResult();
        }
        const Edit measured = measuredEdit(request.edit);
        if (m_refiner->setEdit(measured))
            m_measurer->forgetResult();
        postForPhoto([&preview = m_preview, measured] {
            if (std::exchange(preview.m_measuredEdit, measured) != measured)
                emit preview.measuredEditChanged();
        });
    }

    /// Measuring takes longer than a frame, so an operation that the last edit had is not measured again.
    /// Hidden layers are measured too, or hiding one would seem to change its operation.
    Edit measuredEdit(Edit edit)
    {
        const std::vector<Measured> known = std::exchange(m_measuredOperations, {});
        const SensorLight* light = m_refiner->photo()->light.get();
        for (std::size_t index = 0; Layer & layer : edit.layers) {
            const bool isOnSensor = light != nullptr && worksOnSensor(edit, index);
            ++index;
            const auto same = std::ranges::find_if(known, [&](const Measured& one) {
                return one.asked == layer.operation && one.flatArea == layer.flatArea &&
                       one.isOnSensor == isOnSensor;
            });
            const Operation found = same != known.end() ? same->found
                                    : isOnSensor        ? measuredOnSensor(layer, *light)
                                                        : layer.measuredOperation(*m_original);
            m_measuredOperations.push_back(
                {std::exchange(layer.operation, found), layer.flatArea, isOnSensor, found});
            layer.visible = layer.visible && !layer.isWaiting();
        }
        return edit;
    }

    /// The first thing shown is never cancelled: in a steady drag every request is replaced before it is
    /// done, and nothing would ever appear.
    bool showViewport(Rect tiles, int screenMip, const std::stop_token& stop)
    {
        if (!m_refiner->isExact(tiles)) {
            Stopwatch watch;
            if (m_refiner->isQuick(tiles, screenMip)) {
                m_refiner->refine(*m_backend, tiles, {});
                publishPixels(tiles);
            } else {
                if (m_refiner->draft(*m_backend, tiles, screenMip))
                    publishPixels(tiles);
                releaseResult();
                publishRendition({Rendition::Quality::Draft, watch.elapsed()});
                watch = {};
                if (!refineInBlocks(tiles, tiles, stop))
                    return false;
            }
            m_exactTime = watch.elapsed();
        }
        releaseResult();
        publishRendition({Rendition::Quality::Exact, m_exactTime});
        m_preview.m_job.post(stop, [&preview = m_preview] {
            preview.m_viewportExact = true;
            emit preview.stateChanged();
        });
        return true;
    }

    bool refineInBlocks(Rect tiles, Rect visible, const std::stop_token& stop)
    {
        const Point centre{visible.x + visible.width / 2, visible.y + visible.height / 2};
        for (const Rect& block : blocksAround(centre, tiles, m_refiner->blockSide())) {
            if (m_refiner->isExact(block))
                continue;
            if (stop.stop_requested() || !m_refiner->refine(*m_backend, block, stop))
                return false;
            publishPixels(block);
        }
        return !stop.stop_requested();
    }

    void measure(const Request& request, const std::stop_token& stop)
    {
        // The file has yet to be read with this range, or developed at this exposure.
        if (!request.photo->isSourceFor(request.edit))
            return;
        m_measurer->ask(request.question);
        if (request.line)
            publish(m_preview.m_profile, m_measurer->profileAlong(*request.line), stop);
        if (request.scope != Scope::None)
            publish(m_preview.m_waveforms, m_measurer->waveforms(*m_backend, request.scope, stop), stop);
        publish(m_preview.m_measurements, m_measurer->figures(*m_backend, stop), stop);
    }

    /// `value` is null only when the request has been stopped, and then nothing is posted.
    template <typename Value>
    void publish(Latest<Value>& latest, std::shared_ptr<const Value> value, const std::stop_token& stop)
    {
        m_preview.m_job.post(stop, [&preview = m_preview, &latest, value = std::move(value)] {
            if (latest.isCurrent)
                return;
            latest = {value, true};
            emit preview.figuresChanged();
        });
    }

    /// For news that holds even when its request has been replaced, so long as the photo is the same.
    void postForPhoto(std::function<void()> call)
    {
        m_preview.m_job.post(
            [&preview = m_preview, photo = std::weak_ptr(m_refiner->photo()), call = std::move(call)] {
                if (photo.lock() == preview.m_request.photo && preview.m_request.photo)
                    call();
            });
    }

    void publishResult()
    {
        postForPhoto([&preview = m_preview, result = m_refiner->result()] { preview.m_result = result; });
    }

    /// It counts for a later development of the same light too, or a steady drag would show nothing.
    void releaseResult()
    {
        if (!std::exchange(m_isResultHeldBack, false))
            return;
        m_preview.m_job.post(
            [&preview = m_preview, result = m_refiner->result(), light = m_refiner->photo()->light] {
                if (!preview.m_request.photo || preview.m_request.photo->light != light)
                    return;
                preview.m_result = result;
                emit preview.pixelsChanged(toQt(result->pyramid.mip(0).bounds()));
            });
    }

    void publishPixels(Rect tiles)
    {
        postForPhoto([&preview = m_preview, imageRect = m_refiner->tiling().pixelsOf(tiles)] {
            emit preview.pixelsChanged(toQt(imageRect));
        });
    }

    void publishRendition(Rendition rendition)
    {
        publishDevice();
        postForPhoto([&preview = m_preview, rendition] {
            preview.m_rendition = rendition;
            emit preview.stateChanged();
        });
    }

    /// A backend may move on to another device during any call.
    void publishDevice()
    {
        if (!m_device || m_backend != m_device->backend.get())
            return;
        m_preview.m_job.post(
            [&preview = m_preview, device = m_backend->device(), from = std::weak_ptr(m_device)] {
                if (preview.m_request.backend && from.lock() == preview.m_request.backend &&
                    std::exchange(preview.m_device, device) != device)
                    emit preview.deviceChanged();
            });
    }

    Preview& m_preview;
    /// The present request's: the device's, or the stand-in.
    Backend* m_backend = nullptr;
    /// Held so that a replaced device's worker is ended on this thread, and not on the GUI's.
    std::shared_ptr<SharedBackend> m_device;
    std::optional<Refiner> m_refiner;
    /// While a raw file is developed anew, its last result stays on show until the viewport has its layers.
    bool m_isResultHeldBack = false;
    /// Of the refiner's photo. It keeps the noise, so that a slider does not have that measured again.
    std::optional<Original> m_original;
    std::vector<Measured> m_measuredOperations;
    Milliseconds m_exactTime{};
    /// Of the refiner's photo and result.
    std::optional<Measurer> m_measurer;
};

Preview::Preview(const Document& document, Devices devices)
    : m_document(document), m_previewDevice(std::move(devices)), m_session(std::make_unique<Session>(*this))
{
    connect(&document, &Document::sourceChanged, this, &Preview::followDocument);
    connect(&document, &Document::editChanged, this, &Preview::followDocument);
    connect(&document, &Document::selectedLayerChanged, this, &Preview::followDocument);
    connect(&document, &Document::probeChanged, this, &Preview::followDocument);
    connect(&m_previewDevice, &PreviewDevice::changed, this, [this] { request(m_request); });
    connect(&m_previewDevice, &PreviewDevice::reported, this, &Preview::reported);
    connect(&m_job, &Job::busyChanged, this, &Preview::stateChanged);
    connect(&m_job, &Job::failed, this, &Preview::reported);
    followDocument();
}

Preview::~Preview() = default;

void Preview::setDevice(const std::string& choice)
{
    m_device.reset();
    m_previewDevice.open(choice);
    request(m_request);
    emit deviceChanged();
}

bool Preview::areFiguresCurrent() const
{
    return m_measurements.isCurrent && (m_profile.isCurrent || !m_request.line) &&
           (m_waveforms.isCurrent || m_request.scope == Scope::None);
}

void Preview::setViewport(const Viewport& viewport)
{
    Request next = m_request;
    next.viewport = viewport;
    request(std::move(next));
}

void Preview::followDocument()
{
    Request next = m_request;
    next.photo = m_document.photo();
    next.edit = m_document.edit();
    // They change no pixel, and a new name changes no figure.
    next.edit.marks.clear();
    next.question = Question::of(m_document);
    next.line = m_document.probe().line;
    next.scope = m_document.probe().scope;
    if (next.photo != m_request.photo) {
        if (!next.photo || !m_request.photo || !next.photo->light ||
            next.photo->light != m_request.photo->light) {
            m_result.reset();
            m_rendition = {};
        }
        m_measuredEdit = {};
        next.viewport = {};
    }
    if (next.photo && (next.photo != m_request.photo || next.edit.precision != m_request.edit.precision))
        m_previewDevice.prepareFor(workingFormat(next.edit, next.photo->image().format()));
    request(std::move(next));
}

void Preview::request(Request next)
{
    next.backend = m_previewDevice.current();
    next.standIn = m_previewDevice.usesStandIn();
    if (next == m_request)
        return;
    const Request last = std::exchange(m_request, std::move(next));
    const bool samePixels = last.photo == m_request.photo && last.edit == m_request.edit;
    const bool sameAnswer = samePixels && last.question == m_request.question;
    m_measurements.isCurrent &= sameAnswer;
    m_profile.isCurrent &= sameAnswer && last.line == m_request.line;
    m_waveforms.isCurrent &= sameAnswer && last.scope == m_request.scope;
    m_viewportExact = false;

    // A new photo waits for its viewport, which the canvas gives as soon as it has laid the photo out.
    if (!m_request.backend || (m_request.photo && m_request.viewport.imageRect.empty()))
        m_job.cancel();
    else
        m_job.start([this, copy = m_request](const std::stop_token& stop) { m_session->serve(copy, stop); });
    emit stateChanged();
    emit figuresChanged();
}

} // namespace satin::gui
