#pragma once

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace satin::gui {

class Document;

/// How measured data is read: the values that count as black and white, and what three planes are. It hides
/// for a photograph.
class RangeFields : public QWidget {
    Q_OBJECT

public:
    RangeFields(Document& document, QWidget* parent);

private:
    void takeTypedRange();
    void showRange();

    Document& m_document;
    QLineEdit* m_black;
    QLineEdit* m_white;
    QPushButton* m_automatic;
    QCheckBox* m_colours;
};

} // namespace satin::gui
