#pragma once

#include <QAbstractButton>

class QLabel;

namespace satin::gui {

/// The heading of a section of the side panel, which folds the section away when it is clicked. It is checked
/// while the section is folded.
class FoldButton : public QAbstractButton {
    Q_OBJECT

public:
    /// `name` is its object name, under which its state is remembered.
    FoldButton(const char* name, QLabel* heading, QWidget* body);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace satin::gui
