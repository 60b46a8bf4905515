#pragma once

#include <QObject>

#include <optional>

class QBoxLayout;
class QGridLayout;
class QLabel;
class QSlider;
class QSpinBox;

namespace satin::gui {

/// The values of a slider, and how they lie along its travel.
struct SliderScale {
    static constexpr int travel = 1000;

    int minimum = 0;
    int maximum = 100;
    /// What a double click goes back to.
    int standard = 0;
    /// Above 1, the low end gets more of the travel.
    double curve = 1;
    /// Values to one shown unit: 10 for a value that counts tenths.
    int perUnit = 1;

    int valueAt(int position) const;
    int positionOf(int value) const;
};

/// A label, a slider and a number for one whole value. It shows what it is given and reports what the user
/// asks for.
class SliderRow : public QObject {
    Q_OBJECT

public:
    /// `name` becomes the slider's object name, and with `Number` after it, the number's.
    SliderRow(const char* name, const QString& label, const QString& toolTip, SliderScale scale,
              QObject* parent);

    void addTo(QGridLayout& layout);
    void addTo(QBoxLayout& layout);

    int value() const;
    void setValue(int value);
    /// Shows a value that Satin chose and the user did not, or `auto` while it is unknown. `setValue` ends
    /// that.
    void setAutomatic(std::optional<int> value);
    /// Moves by whole units, as if the user had.
    void step(int units);
    void setSuffix(const QString& suffix);
    /// For a row that counts from 1: the last number, which is shown behind the present one.
    void setCount(int count);
    /// For a value that has no effect until it is touched. It is shown without the accent.
    void setResting(bool isResting);
    void setEnabled(bool enabled);
    void setVisible(bool visible);

signals:
    void edited(int value);
    void draggingChanged(bool dragging);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showValue(int value);
    void followSlider(int action);

    SliderScale m_scale;
    QLabel* m_label;
    QSlider* m_slider;
    QSpinBox* m_number;
};

} // namespace satin::gui
