#include "gui/base/engine_wording.h"

#include "gui/base/qt_types.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <vector>

namespace satin::gui {
namespace {

struct Clause {
    QRegularExpression pattern;
    /// Before translation.
    const char* wording;
};

/// In `text`, %1 and so on stand for whatever varies, in that order.
QRegularExpression patternOf(const char* text)
{
    QString pattern = QRegularExpression::escape(QString::fromUtf8(text));
    pattern.replace(QRegularExpression(QStringLiteral(R"(\\%\d)")), QStringLiteral("((?:(?![:;] ).)+?)"));
    return QRegularExpression(pattern + QStringLiteral(R"((?=$|[:;] | \(|\)))"));
}

class Engine {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Engine)

public:
    static QString reworded(const QString& text);

private:
    static std::vector<const char*> plainClauses();
    static const std::vector<Clause>& clauses();
    static QString filledIn(const Clause& clause, const QRegularExpressionMatch& match);
};

/// Those that the window only translates.
std::vector<const char*> Engine::plainClauses()
{
    return {
        // What cannot be read.
        QT_TR_NOOP("the file is damaged or cut short"),
        QT_TR_NOOP("the file is empty"),
        QT_TR_NOOP("cannot be read"),
        QT_TR_NOOP("it is not an image that Satin reads"),
        QT_TR_NOOP("it is %1, which Satin does not read"),
        QT_TR_NOOP("a PDF document"),
        QT_TR_NOOP("a Photoshop document"),
        QT_TR_NOOP("a GIMP document"),
        QT_TR_NOOP("an OpenEXR image"),
        QT_TR_NOOP("a FITS image"),
        QT_TR_NOOP("an SVG drawing"),
        QT_TR_NOOP("a lossless or 12-bit JPEG"),
        QT_TR_NOOP("export it as PNG or TIFF first"),
        QT_TR_NOOP("it is a camera's raw file; develop it first, and open the TIFF or JPEG"),
        QT_TR_NOOP("the image is %1 x %2 pixels; the limit is %3 megapixels and %4 pixels a side"),
        QT_TR_NOOP("the folder cannot be read"),
        QT_TR_NOOP("there is not enough memory to read it"),
        QT_TR_NOOP("not enough memory for %1 MB of pixels"),

        // What reading changed or left out.
        QT_TR_NOOP("the file has flaws, so check the picture"),
        QT_TR_NOOP("CMYK was converted to sRGB through the file's profile"),
        QT_TR_NOOP("CMYK was converted to sRGB through a generic profile, as the file has none"),
        QT_TR_NOOP("CIE colour was converted to sRGB"),
        QT_TR_NOOP("floating-point samples were converted to 16 bits"),
        QT_TR_NOOP("%1% of the samples lay outside 0 to 1 and were clipped"),
        QT_TR_NOOP("under 1"),
        QT_TR_NOOP("%1-bit samples were reduced to 16 bits"),
        QT_TR_NOOP("only the first frame was read"),
        QT_TR_NOOP("only the first of %1 frames was read"),
        QT_TR_NOOP("only the first of %1 pages was read"),
        QT_TR_NOOP("only the first of %1 images was read"),
        QT_TR_NOOP("Photoshop's layers were left out, and the flattened picture was read"),
        QT_TR_NOOP("it is an HDR picture, and its values were taken as stored, so it will look flat"),
        QT_TR_NOOP("the gain map, depth map or video that comes with the picture was left out"),
        QT_TR_NOOP("the camera maker's own notes were left out, as they hold an unblurred preview"),
        QT_TR_NOOP("the colour profile is damaged or does not fit the pixels, and was left out"),
        QT_TR_NOOP("the %1 data is damaged and was left out"),

        // What cannot be written, and what a format cannot hold.
        QT_TR_NOOP("cannot be written"),
        QT_TR_NOOP("its folder does not exist"),
        QT_TR_NOOP("the folder cannot be made"),
        QT_TR_NOOP("the file exists already"),
        QT_TR_NOOP("there is not enough memory to write it"),
        QT_TR_NOOP("%1 holds at most %2 pixels a side, and the picture is %3 x %4"),
        QT_TR_NOOP("this format would change the mask"),
        QT_TR_NOOP("use PNG or TIFF"),
        QT_TR_NOOP("%1 holds %2 bits a sample, so 16 were reduced to %3"),
        QT_TR_NOOP("%1 holds no transparency, so the picture was flattened onto white"),
        QT_TR_NOOP("%1 holds no colour profile, so the picture was converted to sRGB"),
        QT_TR_NOOP("%1 holds no colour profile, so the sRGB one was dropped"),
        QT_TR_NOOP("%1 cannot hold this metadata, so it was dropped"),

        // The system's reasons.
        QT_TR_NOOP("no such file or directory"),
        QT_TR_NOOP("not a directory"),
        QT_TR_NOOP("is a directory"),
        QT_TR_NOOP("permission denied"),
        QT_TR_NOOP("read-only file system"),
        QT_TR_NOOP("no space left on device"),
        QT_TR_NOOP("file name too long"),

        // Masks, presets and weights.
        QT_TR_NOOP("the mask is %1 pixels but the image is %2; they must be the same size"),
        QT_TR_NOOP("it is not valid JSON"),
        QT_TR_NOOP("a preset needs a name of 1 to 60 letters"),
        QT_TR_NOOP("\"%1\" is a built-in preset; choose another name"),
        QT_TR_NOOP("the weights must not be negative"),
        QT_TR_NOOP("the weights must not all be zero"),
        QT_TR_NOOP("the weights must be rec709, rec601 or three numbers X,Y,Z, not \"%1\""),

        // Devices.
        QT_TR_NOOP("no device matches \"%1\""),
        QT_TR_NOOP("there is no working OpenCL device of the type %1"),
        QT_TR_NOOP("the device \"%1\" failed"),
        QT_TR_NOOP("the device \"%1\" cannot be used"),
        QT_TR_NOOP("the device \"%1\" is set aside"),
        QT_TR_NOOP("the OpenCL driver %1 is set aside"),
        QT_TR_NOOP("the driver crashed (%1) while %2"),
        QT_TR_NOOP("the driver hung for %1 s while %2"),
        QT_TR_NOOP("the driver was killed while %1"),
        QT_TR_NOOP("listing its devices"),
        QT_TR_NOOP("building a kernel"),
        QT_TR_NOOP("running the known-answer test"),
        QT_TR_NOOP("working on the image"),
        QT_TR_NOOP("it returned wrong pixels in the known-answer test"),
        QT_TR_NOOP("running without OpenCL, on the built-in engine"),
        QT_TR_NOOP("continuing without OpenCL, on the built-in engine"),
        QT_TR_NOOP("continuing without it"),
        QT_TR_NOOP("continuing on \"%1\""),
    };
}

const std::vector<Clause>& Engine::clauses()
{
    static const std::vector<Clause> all = [] {
        // Advice that names a command gets the window's own way of doing the same.
        std::vector<Clause> found{
            {patternOf("`satin-cli doctor` says why"), QT_TR_NOOP("Help > Device Report says why")},
            {patternOf("`satin-cli doctor` tries it again"), QT_TR_NOOP("see Help > Try Drivers Again")},
            {patternOf("`satin-cli devices` lists them"), QT_TR_NOOP("Help > Device Report lists them")}};
        for (const char* text : plainClauses())
            found.push_back({patternOf(text), text});
        return found;
    }();
    return all;
}

QString Engine::filledIn(const Clause& clause, const QRegularExpressionMatch& match)
{
    // In one pass and not with QString::arg, since a device's name may hold a `%` of its own.
    const QString wording = tr(clause.wording);
    QString text;
    for (qsizetype at = 0; at < wording.size(); ++at) {
        if (wording[at] == u'%' && at + 1 < wording.size() && wording[at + 1].isDigit())
            text += reworded(match.captured(wording[++at].digitValue()));
        else
            text += wording[at];
    }
    return text;
}

QString Engine::reworded(const QString& text)
{
    static const QRegularExpression separators(QStringLiteral(R"([:;] | \(|$)"));
    QString result;
    QString separator;
    for (qsizetype at = 0; at < text.size(); at += separator.size()) {
        QRegularExpressionMatch match;
        const auto known = std::ranges::find_if(clauses(), [&](const Clause& clause) {
            match = clause.pattern.match(text, at, QRegularExpression::NormalMatch,
                                         QRegularExpression::AnchorAtOffsetMatchOption);
            return match.hasMatch();
        });
        if (known == clauses().end()) {
            result += separator; // It may be a part of a file's name.
        } else {
            result += separator == u": " ? tr(": ") : separator == u"; " ? tr("; ") : separator;
            result += filledIn(*known, match);
            at = match.capturedEnd();
        }
        const QRegularExpressionMatch next = separators.match(text, at);
        separator = next.captured();
        // A line break at the very end also counts as `$`.
        const qsizetype end = separator.isEmpty() ? text.size() : next.capturedStart();
        result += text.mid(at, end - at);
        at = end;
        if (at + separator.size() == text.size())
            result += separator;
    }
    return result;
}

} // namespace

QString engineWording(std::string_view text)
{
    return Engine::reworded(toQt(text));
}

} // namespace satin::gui
