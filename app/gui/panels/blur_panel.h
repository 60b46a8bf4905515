#pragma once

#include "gui/widgets/slider_row.h"

#include <QWidget>

#include <vector>

class QComboBox;
class QPushButton;
class QToolButton;

namespace satin {
struct Layer;
}

namespace satin::gui {

class Actions;
class Document;

/// The filter's settings: radius, threshold and amount, and the rest behind More.
class BlurPanel : public QWidget {
    Q_OBJECT

public:
    BlurPanel(Document& document, const Actions& actions);

    /// Empty when the settings are no preset's.
    void setPresetTitle(const QString& title);

private:
    using Field = int& (*)(Layer&);

    struct Binding {
        SliderRow* row;
        Field field;
    };

    SliderRow* addRow(QGridLayout& layout, const char* name, const QString& label, const QString& toolTip,
                      SliderScale scale, Field field);
    void addMainRows(QGridLayout& layout, const Actions& actions);
    void addFurtherRows(QGridLayout& layout);
    void showSettings();

    Document& m_document;
    std::vector<Binding> m_bindings;
    QPushButton* m_preset;
    QComboBox* m_mode;
    QToolButton* m_more;
};

} // namespace satin::gui
