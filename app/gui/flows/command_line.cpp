#include "gui/flows/command_line.h"

#include "platform/system.h"
#include "recipes/layer_settings.h"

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

QString commandOf(std::string_view subcommand, const Path& input, const Path& output,
                  const std::vector<std::string>& flags)
{
    std::vector<std::string> words{"satin-cli", std::string(subcommand), argumentOf(input), "-o",
                                   argumentOf(output)};
    words.insert(words.end(), flags.begin(), flags.end());
    QStringList quoted;
    for (const std::string& word : words)
        quoted << shellQuoted(word);
    return quoted.join(u' ');
}

} // namespace

QString shellQuoted(const std::string& word)
{
    QString text = toQt(word);
    if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain))
        return text;
    if (platform::isWindows)
        return u'"' + text.replace(u'"', QStringLiteral("\"\"")) + u'"';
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

QString commandLine(const Path& input, const Path& output, const Edit& edit)
{
    std::vector<std::string> flags = flagsOf(edit.layers.front());
    std::ranges::copy(flagsOf(edit), std::back_inserter(flags));
    return commandOf(commandFor(edit)->name, input, output, flags);
}

QString commandLine(const Path& input, const Path& output, const Path& recipe)
{
    return commandOf("apply", input, output, {"--recipe", argumentOf(recipe)});
}

} // namespace satin::gui
