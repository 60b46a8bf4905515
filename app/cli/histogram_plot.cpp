#include "cli/histogram_plot.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/plain_text.h"
#include "figures/histogram_bins.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>

#include <cmath>

namespace satin::cli {
namespace {

/// In points. A PNG has two pixels to each.
constexpr Size pageSize{720, 420};
constexpr Rect chartRect{84, 44, 604, 320};

constexpr std::uint32_t ink = 0x202020;
constexpr std::uint32_t rule = 0xdddddd;
constexpr std::uint32_t luminanceFill = 0xb4b4b4;

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

class HistogramPage {
public:
    HistogramPage(cairo_surface_t* surface, const PictureStatistics& statistics)
        : m_canvas(cairo_create(surface), cairo_destroy), m_statistics(statistics)
    {
        m_curves.push_back(binsToDraw(statistics.tally.luminance));
        std::ranges::transform(statistics.tally.channels, std::back_inserter(m_curves), binsToDraw);
        for (const std::vector<double>& bins : m_curves)
            m_top = std::max(m_top, 1.08 * heightWithoutSpikes(bins));
    }

    void draw(const std::string& title) const
    {
        setColour(0xffffff);
        cairo_paint(m_canvas.get());
        drawAxes();
        drawHeading(title);
        cairo_rectangle(m_canvas.get(), chartRect.x - 1, chartRect.y, chartRect.width + 2,
                        chartRect.height + 1);
        cairo_clip(m_canvas.get());
        for (std::size_t index = 0; index < m_curves.size(); ++index)
            drawCurve(index);
    }

private:
    static std::uint32_t colourOf(std::size_t curve)
    {
        return curve == 0 ? luminanceFill : channelColours.at(curve - 1);
    }

    void setColour(std::uint32_t colour) const
    {
        const auto share = [colour](int shift) { return ((colour >> shift) & 0xff) / 255.0; };
        cairo_set_source_rgb(m_canvas.get(), share(16), share(8), share(0));
    }

    /// Puts the point that lies `anchor` of the way along the text at `x`, and gives the text's width.
    double write(const std::string& text, double x, double middle, double anchor, std::uint32_t colour = ink,
                 int room = pageSize.width) const
    {
        const std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout(
            pango_cairo_create_layout(m_canvas.get()), g_object_unref);
        const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
            pango_font_description_from_string("Sans 12px"), pango_font_description_free);
        pango_layout_set_font_description(layout.get(), font.get());
        pango_layout_set_width(layout.get(), room * PANGO_SCALE);
        pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_START);
        pango_layout_set_text(layout.get(), text.c_str(), -1);
        Size size;
        pango_layout_get_pixel_size(layout.get(), &size.width, &size.height);
        setColour(colour);
        cairo_move_to(m_canvas.get(), x - anchor * size.width, middle - size.height / 2.0);
        pango_cairo_show_layout(m_canvas.get(), layout.get());
        cairo_new_path(m_canvas.get());
        return size.width;
    }

    void drawRule(double x, double y, double width, double height) const
    {
        setColour(rule);
        cairo_rectangle(m_canvas.get(), x, y, width, height);
        cairo_fill(m_canvas.get());
    }

    double heightOf(double count) const
    {
        return chartRect.bottom() - chartRect.height * std::min(count / m_top, 2.0);
    }

    void drawAxes() const
    {
        const auto [low, high] = m_statistics.range;
        constexpr int parts = 5;
        for (int part = 0; part <= parts; ++part) {
            const double x = chartRect.x + 1.0 * chartRect.width * part / parts;
            drawRule(x, chartRect.y, 0.5, chartRect.height);
            write(formatValue(low + (high - low) * part / parts), x, chartRect.bottom() + 14, 0.5);
        }
        const double step = roundStep(std::max(1.0, m_top / 6));
        for (int line = 0; line * step <= m_top; ++line) {
            drawRule(chartRect.x, heightOf(line * step), chartRect.width, 0.5);
            write(fixed(line * step, 0), chartRect.x - 6, heightOf(line * step), 1);
        }
        write("Level", chartRect.x + chartRect.width / 2.0, chartRect.bottom() + 36, 0.5);
        write("Pixels", chartRect.x - 6, chartRect.y - 20, 1);
    }

    /// The legend from the right, and the title in the room that it leaves.
    void drawHeading(const std::string& title) const
    {
        constexpr std::array names{"Luminance", "Red", "Green", "Blue"};
        constexpr int gap = 14;
        const double middle = chartRect.y - 20;
        double right = chartRect.right();
        for (std::size_t index = m_curves.size(); index-- > 0;) {
            right -= write(names.at(index), right, middle, 1);
            right -= write(index == 0 ? "■ " : "━ ", right, middle, 1, colourOf(index)) + gap;
        }
        write(title, chartRect.x + gap, middle, 0, ink, static_cast<int>(right) - chartRect.x - gap);
    }

    void drawCurve(std::size_t index) const
    {
        cairo_t* canvas = m_canvas.get();
        for (int bin = 0; bin < drawnBins; ++bin)
            cairo_line_to(canvas, chartRect.x + chartRect.width * bin / (drawnBins - 1.0),
                          heightOf(m_curves[index][bin]));
        setColour(colourOf(index));
        if (index > 0) {
            cairo_set_line_width(canvas, 1.25);
            cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
            return cairo_stroke(canvas);
        }
        cairo_line_to(canvas, chartRect.right(), chartRect.bottom());
        cairo_line_to(canvas, chartRect.x, chartRect.bottom());
        cairo_fill(canvas);
    }

    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> m_canvas;
    const PictureStatistics& m_statistics;
    /// Luminance, and any channels.
    std::vector<std::vector<double>> m_curves;
    double m_top = 1;
};

cairo_status_t appendTo(void* text, const unsigned char* bytes, unsigned int count)
try {
    static_cast<std::string*>(text)->append(bytes, bytes + count);
    return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
}

} // namespace

void checkPlotName(const std::filesystem::path& file)
{
    const std::string extension = lowered(file.extension().string());
    if (extension != ".png" && extension != ".svg" && extension != ".pdf")
        refuse("the name of a plot must end in .png, .svg or .pdf, and " + file.string() + " does not");
}

std::string histogramPlot(const std::filesystem::path& file, const std::string& title,
                          const PictureStatistics& statistics)
{
    const std::string extension = lowered(file.extension().string());
    const bool isPng = extension == ".png";
    const auto createPage =
        extension == ".pdf" ? cairo_pdf_surface_create_for_stream : cairo_svg_surface_create_for_stream;
    std::string bytes;
    const Surface surface(
        isPng ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, 2 * pageSize.width, 2 * pageSize.height)
              : createPage(appendTo, &bytes, pageSize.width, pageSize.height),
        cairo_surface_destroy);
    if (isPng)
        cairo_surface_set_device_scale(surface.get(), 2, 2);
    HistogramPage(surface.get(), statistics).draw(printable(title));
    if (!isPng)
        cairo_surface_finish(surface.get());
    const cairo_status_t status = isPng ? cairo_surface_write_to_png_stream(surface.get(), appendTo, &bytes)
                                        : cairo_surface_status(surface.get());
    if (status != CAIRO_STATUS_SUCCESS)
        throw Error(Error::Kind::File, Message::verbatim(std::string("the plot cannot be drawn: ") +
                                                         cairo_status_to_string(status)));
    return bytes;
}

} // namespace satin::cli
