#pragma once

#include "gui/document/document.h"
#include "gui/preview/measurements.h"

namespace satin::gui {

/// What decides the measurements, beside the pixels.
struct Question {
    StatisticsSettings statistics;
    /// To measure inside, if it exists.
    Mask mask;
    std::vector<Rect> marks;
    bool usesSliderScale = false;

    static Question of(const Document& document);
    bool operator==(const Question&) const = default;
};

/// Measures one photo and its exact result, and keeps the photo's figures until the question changes. It
/// belongs to the preview's thread. Its functions give null when they are stopped.
class Measurer {
public:
    /// `result` is written in place, and must outlive this.
    Measurer(std::shared_ptr<const Photo> photo, const Image& result)
        : m_photo(std::move(photo)), m_result(result)
    {
    }

    void ask(const Question& question);
    /// The result's pixels are changing.
    void forgetResult();

    std::shared_ptr<const LineProfile> profileAlong(Line line) const;
    std::shared_ptr<const Measurements> figures(Backend& backend, const std::stop_token& stop);
    std::shared_ptr<const Waveforms> waveforms(Backend& backend, Scope scope, const std::stop_token& stop);

private:
    /// The question's own area, and then its marks.
    std::size_t areaCount() const { return 1 + m_question.marks.size(); }
    Area areaOf(const Image& image, std::size_t index) const;
    std::optional<PictureStatistics> measure(Backend& backend, const Area& area, const std::stop_token& stop);
    double valueOf(double level) const;

    std::shared_ptr<const Photo> m_photo;
    const Image& m_result;
    Question m_question;
    std::optional<PictureMeter> m_meter;
    /// For the first so many areas.
    std::vector<PictureStatistics> m_before;
    std::shared_ptr<const Measurements> m_figures;
    Scope m_scope = Scope::None;
    std::optional<Waveform> m_waveformBefore;
    std::shared_ptr<const Waveforms> m_waveforms;
};

} // namespace satin::gui
