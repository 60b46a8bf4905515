#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace satin::gui {

class Actions;
class Document;
class LayerList;
class Preview;

/// The side panel's first section: the presets, the layers, and the selected layer's controls. While the edit
/// is one visible layer, there is no list.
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
    QWidget* makeEmptyNote(const Actions& actions);
    void showLayers();

    Document& m_document;
    QLabel* m_heading;
    QPushButton* m_preset;
    LayerList* m_list;
    /// Above the controls, while the list is shown.
    QLabel* m_layerName;
    QLabel* m_hiddenMark;
    QWidget* m_listSection = nullptr;
    QWidget* m_emptyNote = nullptr;
    /// Says that the only layer has a mask, since there is then no list to show its thumbnail.
    QWidget* m_maskNote;
};

} // namespace satin::gui
