#include "gui/dialogs/question.h"

#include <QMessageBox>
#include <QPushButton>

namespace satin::gui {

bool confirmLoss(QWidget& window, const QString& title, const QString& question, const QString& proceed,
                 const QString& keep)
{
    QMessageBox box(QMessageBox::NoIcon, title, question, {}, &window);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* proceeding = box.addButton(proceed, QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(keep, QMessageBox::RejectRole));
    box.exec();
    return box.clickedButton() == proceeding;
}

} // namespace satin::gui
