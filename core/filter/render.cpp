#include "filter/render.h"

#include "filter/batches.h"
#include "filter/blend.h"
#include "filter/brightness.h"

namespace satin {
namespace {

/// One run of `smooth`: its passes, each in its mode, each in batches.
class Smoother {
public:
    Smoother(Backend& backend, const Settings& settings) : m_backend(backend), m_settings(settings) {}

    const Timing& timing() const { return m_timing; }

    /// False when cancelled.
    bool run(const Image& source, Rect rect, Image& target, const Control& control)
    {
        const int passes = m_settings.passes;
        if (passes == 1)
            return pass(source, rect, target, control);
        if (rect == source.bounds())
            return alternate(source, rect, target, control);

        // Earlier passes must cover more than `rect`, and `target` is not ours to write there.
        const Rect reach = neededFor(source, rect, passes);
        const Rect inner = rect.relativeTo(reach.origin());
        Image result(reach.size(), source.format());
        if (!alternate(Image::copyOf(source.view().cropped(reach)), inner, result, control))
            return false;
        copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
        return true;
    }

private:
    /// The pixels that `passes` passes read to produce `rect`.
    Rect neededFor(const Image& image, Rect rect, int passes) const
    {
        return rect.grown(passes * m_settings.blur.radius).intersected(image.bounds());
    }

    /// Runs the passes back and forth between `target` and a spare image, ending in `target`.
    bool alternate(const Image& source, Rect rect, Image& target, const Control& control)
    {
        Image spare(source.size(), source.format());
        const Image* from = &source;
        const double passes = m_settings.passes;
        for (int left = m_settings.passes - 1; left >= 0; --left) {
            Image& to = left % 2 == 0 ? target : spare;
            if (!pass(*from, neededFor(source, rect, left), to,
                      control.part(1 - (left + 1) / passes, 1 - left / passes)))
                return false;
            from = &to;
        }
        return true;
    }

    bool pass(const Image& source, Rect rect, Image& target, const Control& control)
    {
        const View colours = source.view().cropped(rect);
        const bool grey = source.format().colourCount() == 1;
        if (m_settings.mode == Mode::Chroma && grey) {
            copyPixels(colours, target.edit().cropped(rect));
            control.report(1);
            return !control.cancelled();
        }
        if (m_settings.mode == Mode::Luma && !grey) {
            const Rect reach = neededFor(source, rect, 1);
            const Rect inner = rect.relativeTo(reach.origin());
            const Image brightness = brightnessOf(source.view().cropped(reach));
            Image blurred(brightness.size(), brightness.format());
            if (!blur(brightness, inner, blurred, control))
                return false;
            setBrightness(colours, blurred.view().cropped(inner), target.edit().cropped(rect));
            return true;
        }
        if (!blur(source, rect, target, control))
            return false;
        if (m_settings.mode == Mode::Chroma)
            setBrightness(target.view().cropped(rect), colours, target.edit().cropped(rect));
        return true;
    }

    bool blur(const Image& source, Rect rect, Image& target, const Control& control)
    {
        Batches batches = Batches::forBlur(rect, m_backend.device(), m_settings.blur, source.format().depth);
        while (const auto batch = batches.next()) {
            if (control.cancelled())
                return false;
            const Stopwatch watch;
            const Timing timing = m_backend.blur(source, *batch, m_settings.blur, target);
            batches.took(watch.elapsed() - timing.setup);
            m_timing += timing;
            control.report(batches.progress());
        }
        return true;
    }

    Backend& m_backend;
    const Settings& m_settings;
    Timing m_timing;
};

} // namespace

RenderReport smooth(Backend& backend, const Image& source, const Settings& settings, Rect rect, Image& target,
                    const Control& control)
{
    settings.validate();
    checkBlurArguments(source, rect, settings.blur, target);
    const Stopwatch watch;
    Smoother smoother(backend, settings);
    const bool finished = smoother.run(source, rect, target, control);
    return {finished, watch.elapsed() - smoother.timing().setup, smoother.timing().compute};
}

RenderReport render(Backend& backend, const Image& source, const Settings& settings, const Image* mask,
                    Image& target, const Control& control)
{
    const View maskView = mask != nullptr ? mask->view() : View{};
    if (mask != nullptr)
        checkMask(maskView, source.size());
    RenderReport report = smooth(backend, source, settings, source.bounds(), target, control);
    if (report.finished) {
        const Stopwatch watch;
        blend(source.view(), target.view(), settings, mask != nullptr ? &maskView : nullptr, target.edit());
        report.wall += watch.elapsed();
    }
    return report;
}

} // namespace satin
