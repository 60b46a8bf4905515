#pragma once

class QString;
class QWidget;

namespace satin::gui {

/// Asks before something that cannot be undone, and gives true for `proceed`. Return and Esc both choose
/// `keep`. The question is plain text.
bool confirmLoss(QWidget& window, const QString& title, const QString& question, const QString& proceed,
                 const QString& keep);

} // namespace satin::gui
