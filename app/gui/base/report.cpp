#include "gui/base/report.h"

#include "base/error.h"
#include "base/system_message.h"
#include "devices/devices.h"
#include "gui/base/qt_types.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

/// Where a hint names a command of satin-cli, the window names its own way of doing the same.
QString windowsOwnHint(const std::string& code)
{
    if (code == "hint-doctor-says-why")
        return QCoreApplication::translate("Messages", "Help > Device Report says why");
    if (code == "hint-doctor-retries")
        return QCoreApplication::translate("Messages", "see Help > Try Drivers Again");
    if (code == "hint-devices-lists")
        return QCoreApplication::translate("Messages", "Help > Device Report lists them");
    return {};
}

/// Whether the text starts with a name or a number, whose spelling must be left alone.
bool startsWithName(const Message& message)
{
    const std::string wording = wordingInWindow(message);
    const auto index = static_cast<std::size_t>(wording.starts_with('%') ? wording[1] - '1' : -1);
    if (index >= message.arguments.size())
        return false;
    const Message& first = message.arguments[index];
    return first.code.empty() || startsWithName(first);
}

} // namespace

std::string wordingInWindow(const Message& message)
{
    if (const QString hint = windowsOwnHint(message.code); !hint.isEmpty())
        return hint.toStdString();
    return QCoreApplication::translate("", message.wording.c_str(), message.code.c_str()).toStdString();
}

QString translated(const Message& message)
{
    return toQt(message.text(wordingInWindow));
}

QString sentenceOf(const Message& message)
{
    QString sentence = translated(message);
    if (!startsWithName(message))
        sentence.replace(0, 1, sentence.left(1).toUpper());
    if (sentence.endsWith(u'.') || sentence.endsWith(u'。'))
        return sentence;
    return QCoreApplication::translate("Messages", "%1.").arg(sentence);
}

Report reportOf(const Notice& notice)
{
    return {Report::Kind::Note, sentenceOf(notice.message), toQt(notice.details)};
}

Report currentFailure()
{
    try {
        throw;
    } catch (const Error& error) {
        return {Report::Kind::Error, sentenceOf(error.message()), toQt(error.details())};
    } catch (const std::bad_alloc&) {
        return {Report::Kind::Error,
                QCoreApplication::translate(
                    "Messages", "There is not enough memory. Close other programs and try again.")};
    } catch (const std::system_error& error) {
        return {Report::Kind::Error, sentenceOf(systemMessage(error.code())), toQt(error.what())};
    } catch (const std::exception& error) {
        return {Report::Kind::Error, sentenceOf(Message::verbatim(error.what()))};
    }
}

} // namespace satin::gui
