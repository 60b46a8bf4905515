#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace satin::gui {

class Actions;
class Document;
class LayerList;
class Preview;

/// The presets, the layers, and the controls of the layer in hand. While the edit is one visible layer, there
/// is no list, and a job's layers show on request.
class LayerPanel : public QWidget {
    Q_OBJECT

public:
    LayerPanel(Document& document, const Preview& preview, const Actions& actions);

    /// Empty when the settings are no preset's.
    void setPresetTitle(const QString& title);

signals:
    /// The keys should go back to the picture.
    void focusReleased();

private:
    QLayout* makeHeader(QWidget* fold, const Actions& actions);
    QWidget* makeListSection(const Actions& actions);

    void showLayers();

    Document& m_document;
    QLabel* m_heading;
    QPushButton* m_preset;
    LayerList* m_list;
    /// Above the controls, while there are other layers.
    QLabel* m_layerName;
    QLabel* m_hiddenMark;
    QWidget* m_listSection = nullptr;
    QToolButton* m_showsJobLayers = nullptr;
    QWidget* m_controls;
    /// Says that the only layer has a mask, since there is then no list to show its thumbnail.
    QWidget* m_maskNote;
};

} // namespace satin::gui
