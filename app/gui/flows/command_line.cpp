#include "gui/flows/command_line.h"

#include <QStringList>

namespace satin::gui {
namespace {

bool isPlain(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') ||
           std::string_view("_-+.,/:").find(character) != std::string_view::npos;
}

bool isControl(char character)
{
    return static_cast<unsigned char>(character) < 0x20 || character == 0x7f;
}

/// A name with a leading dash would be read as an option.
std::string asArgument(const Path& path)
{
    return path.native().starts_with('-') ? "./" + path.native() : path.native();
}

} // namespace

QString shellQuoted(const std::string& word)
{
    QString text = toQt(word);
    if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain))
        return text;
    if (text.toStdString() == word && std::none_of(word.begin(), word.end(), isControl))
        return u'\'' + text.replace(u'\'', QStringLiteral("'\\''")) + u'\'';

    QString escaped;
    for (const char character : word) {
        if (isPlain(character))
            escaped += QLatin1Char(character);
        else
            escaped +=
                QStringLiteral("\\%1").arg(static_cast<unsigned char>(character), 3, 8, QLatin1Char('0'));
    }
    return QStringLiteral("$'%1'").arg(escaped);
}

QString commandLine(const Path& input, const Path& output, const io::Recipe& recipe)
{
    const auto& [settings, autoThreshold, mask] = recipe;
    std::vector<std::string> words{"satin-cli", "blur", asArgument(input), "-o", asArgument(output)};
    const auto add = [&words](const char* option, const std::string& value) {
        words.insert(words.end(), {option, value});
    };
    const Settings plain;
    add("--radius", std::to_string(settings.blur.radius));
    add("--threshold", autoThreshold ? "auto" : formatThreshold(settings.blur.thresholdTenths));
    if (settings.amount != plain.amount)
        add("--amount", std::to_string(settings.amount));
    if (settings.mode != plain.mode)
        add("--mode", std::string(nameOf(settings.mode)));
    if (settings.passes != plain.passes)
        add("--passes", std::to_string(settings.passes));
    if (const TonalRange& tones = settings.tones; !tones.coversAll())
        add("--tones",
            QStringLiteral("%1,%2,%3").arg(tones.low).arg(tones.high).arg(tones.softness).toStdString());
    if (!mask.empty())
        add("--mask", asArgument(mask));

    QStringList quoted;
    for (const std::string& word : words)
        quoted << shellQuoted(word);
    return quoted.join(u' ');
}

} // namespace satin::gui
