#pragma once

#include "edit/development.h"

#include <QObject>

class QAction;
class QComboBox;
class QGridLayout;

namespace satin::gui {

class Document;
class SliderRow;

/// A raw file's white balance, as rows of the source's panel. They hide for a picture that has none.
class WhiteBalanceRows : public QObject {
    Q_OBJECT

public:
    WhiteBalanceRows(Document& document, QAction* pick, QGridLayout& rows, QObject* parent);

private:
    /// In numbers, whatever its kind.
    WhiteBalance shown() const;
    void showBalance();

    Document& m_document;
    QComboBox* m_kind;
    QList<QWidget*> m_firstRow;
    SliderRow* m_temperature;
    SliderRow* m_tint;
};

} // namespace satin::gui
