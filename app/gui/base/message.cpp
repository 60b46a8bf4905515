#include "gui/base/message.h"

#include "base/error.h"
#include "devices/devices.h"
#include "gui/base/engine_wording.h"
#include "gui/base/qt_types.h"

#include <QCoreApplication>

namespace satin::gui {

Message engineMessage(Message::Kind kind, std::string_view text, std::string_view details)
{
    // No file's name is altered by this, because the window only ever passes on paths that start with `/`.
    QString sentence = engineWording(text);
    sentence.replace(0, 1, sentence.left(1).toUpper());
    if (!sentence.endsWith(u'.'))
        sentence = QCoreApplication::translate("Messages", "%1.").arg(sentence);
    return {kind, sentence, toQt(details)};
}

Message noticeMessage(const Notice& notice)
{
    return engineMessage(Message::Kind::Note, notice.message, notice.details);
}

Message currentFailure()
{
    try {
        throw;
    } catch (const Error& error) {
        return engineMessage(Message::Kind::Error, error.what(), error.details());
    } catch (const std::bad_alloc&) {
        return {Message::Kind::Error,
                QCoreApplication::translate(
                    "Messages", "There is not enough memory. Close other programs and try again.")};
    } catch (const std::exception& error) {
        return engineMessage(Message::Kind::Error, error.what());
    }
}

} // namespace satin::gui
