#pragma once

#include "gui/document/document.h"
#include "gui/preview/measurer.h"
#include "gui/preview/preview_device.h"
#include "gui/preview/shown_result.h"

namespace satin::gui {

/// The part of the photo that is on screen.
struct Viewport {
    Rect imageRect;
    /// The mip of the pyramid that it is drawn from.
    int mip = 0;

    bool operator==(const Viewport&) const = default;
};

/// What the visible pixels are, and how long they took.
struct Rendition {
    enum class Quality { Original, Draft, Exact };

    Quality quality = Quality::Original;
    Milliseconds time{};
};

/// Keeps the result, and then the measurements, up to date with a document. GUI thread only; the work runs on
/// a thread of its own. There is one pending request at most, and each change replaces it.
class Preview : public QObject {
    Q_OBJECT

public:
    Preview(const Document& document, Devices devices);
    ~Preview() override;

    /// Opens a device, anew even if it is the same. No work starts before the first call.
    void setDevice(const std::string& choice);
    void setViewport(const Viewport& viewport);

    /// Null for a moment after a photo has been opened.
    const std::shared_ptr<const ShownResult>& result() const { return m_result; }
    const Rendition& rendition() const { return m_rendition; }
    /// The device that is doing the work, once one is open.
    const std::optional<DeviceInfo>& device() const { return m_device; }
    /// Whether the built-in engine does it for now, because that device is slow to start.
    bool usesStandIn() const { return m_request.standIn; }

    /// The document's edit, with each `auto` replaced by what it came to on this photo.
    /// It lags behind the document until the preview's thread has caught up, and has no layers before that
    /// has happened for a new photo.
    const Edit& measuredEdit() const { return m_measuredEdit; }

    /// Whether all of the viewport shows exactly what the document asks for now.
    bool isViewportExact() const { return m_viewportExact; }
    /// Whether nothing is left to do.
    bool isSettled() const { return !m_job.isBusy() && !m_previewDevice.isStarting(); }

    const Latest<Measurements>& measurements() const { return m_measurements; }
    /// These two are measured only while the document's probe asks for them.
    const Latest<LineProfile>& profile() const { return m_profile; }
    const Latest<Waveforms>& waveforms() const { return m_waveforms; }
    /// Whether all that the probe asks for is current.
    bool areFiguresCurrent() const;

signals:
    void pixelsChanged(const QRect& imageRect);
    void deviceChanged();
    void measuredEditChanged();
    /// The rendition or one of the two questions about progress has a new answer.
    void stateChanged();
    /// Something new has been measured, or the old is no longer current.
    void figuresChanged();
    void reported(const satin::gui::Report& message);

private:
    /// An immutable copy of all that the work depends on.
    struct Request {
        std::shared_ptr<const Photo> photo;
        Edit edit;
        Question question;
        std::optional<Line> line;
        Scope scope = Scope::None;
        Viewport viewport;
        std::shared_ptr<SharedBackend> backend;
        bool standIn = false;

        bool operator==(const Request&) const = default;
    };

    class Session;

    /// Fills in the backend.
    void request(Request next);
    void followDocument();

    const Document& m_document;
    PreviewDevice m_previewDevice;
    Request m_request;
    std::shared_ptr<const ShownResult> m_result;
    Edit m_measuredEdit;
    Rendition m_rendition;
    std::optional<DeviceInfo> m_device;
    bool m_viewportExact = false;
    Latest<Measurements> m_measurements;
    Latest<LineProfile> m_profile;
    Latest<Waveforms> m_waveforms;
    std::unique_ptr<Session> m_session;
    Job m_job;
};

} // namespace satin::gui
