#include "gui/preview/measurer.h"

#include "gui/document/named_marks.h"
#include "statistics/comparison.h"

#include <cmath>

namespace satin::gui {

Question Question::of(const Document& document)
{
    const Probe& probe = document.probe();
    Question question{
        probe.statistics, probe.isInsideMask ? document.mask() : Mask(), {}, probe.usesSliderScale};
    for (const Mark& mark : document.edit().marks) {
        if (fitsPhoto(mark, document))
            question.marks.push_back(mark.rect);
    }
    return question;
}

void Measurer::ask(const Question& question)
{
    if (std::exchange(m_question, question) == question)
        return;
    m_meter.reset();
    m_before.clear();
    m_waveformBefore.reset();
    forgetResult();
}

void Measurer::forgetResult()
{
    m_figures.reset();
    m_waveforms.reset();
}

double Measurer::valueOf(double level) const
{
    return m_photo->valueOf(level, m_question.usesSliderScale);
}

std::shared_ptr<const LineProfile> Measurer::profileAlong(Line line) const
{
    const auto along = [&](const Image& image) {
        auto luminances = luminanceProfile(image.view(), line.from, line.to, m_question.statistics.weights);
        for (std::optional<double>& luminance : luminances) {
            if (luminance)
                luminance = valueOf(*luminance);
        }
        return luminances;
    };
    return std::make_shared<const LineProfile>(LineProfile{
        along(m_photo->image()), along(m_result),
        std::hypot(line.to.x - line.from.x, line.to.y - line.from.y), std::abs(valueOf(1) - valueOf(0))});
}

Area Measurer::areaOf(const Image& image, std::size_t index) const
{
    return index == 0 ? Area(image, m_question.statistics.region, m_question.mask)
                      : Area(image, m_question.marks[index - 1]);
}

std::optional<PictureStatistics> Measurer::measure(Backend& backend, const Area& area,
                                                   const std::stop_token& stop)
{
    if (!m_meter)
        m_meter.emplace(m_photo->image().format(), m_photo->metadata.profile, m_photo->extras.samples.get(),
                        m_question.statistics.weights, m_question.statistics.linear);
    std::optional<PictureStatistics> statistics = m_meter->measure(backend, area, {stop});
    if (!statistics)
        return std::nullopt;
    statistics->page = m_photo->extras.page;
    statistics->pageCount = m_photo->pageCount();
    return m_question.usesSliderScale ? onSliderScale(std::move(*statistics)) : std::move(*statistics);
}

std::shared_ptr<const Measurements> Measurer::figures(Backend& backend, const std::stop_token& stop)
{
    if (m_figures)
        return m_figures;
    std::vector<BeforeAndAfter> areas;
    for (std::size_t index = 0; index < areaCount(); ++index) {
        const Area before = areaOf(m_photo->image(), index);
        if (m_before.size() == index) {
            std::optional<PictureStatistics> statistics = measure(backend, before, stop);
            if (!statistics)
                return nullptr;
            m_before.push_back(std::move(*statistics));
        }
        if (stop.stop_requested())
            return nullptr;
        const Area after = areaOf(m_result, index);
        std::optional<PictureStatistics> statistics = measure(backend, after, stop);
        if (!statistics || stop.stop_requested())
            return nullptr;
        areas.push_back({m_before[index], std::move(*statistics), psnr(before.view(), after.view())});
    }
    Measurements all{std::move(areas.front())};
    std::move(areas.begin() + 1, areas.end(), std::back_inserter(all.marks));
    return m_figures = std::make_shared<const Measurements>(std::move(all));
}

std::shared_ptr<const Waveforms> Measurer::waveforms(Backend& backend, Scope scope,
                                                     const std::stop_token& stop)
{
    if (std::exchange(m_scope, scope) != scope) {
        m_waveformBefore.reset();
        m_waveforms.reset();
    }
    if (m_waveforms)
        return m_waveforms;

    const Area after = areaOf(m_result, 0);
    const bool isParade = scope == Scope::Parade && m_result.format().colourCount() == 3;
    const WaveformSettings settings{m_question.statistics.weights, isParade,
                                    columnWidthToShow(after.rect().width, isParade)};
    const auto count = [&](const Area& area) {
        return measureWaveform(backend, area.pixels(), area.rect(), settings, {stop});
    };
    if (!m_waveformBefore)
        m_waveformBefore = count(areaOf(m_photo->image(), 0));
    std::optional<Waveform> counts = count(after);
    if (!m_waveformBefore || !counts)
        return nullptr;
    const ValueRange range{valueOf(0), valueOf(m_result.format().maximum())};
    return m_waveforms = std::make_shared<const Waveforms>(
               Waveforms{*m_waveformBefore, std::move(*counts), after.rect(), settings.columnWidth, range});
}

} // namespace satin::gui
