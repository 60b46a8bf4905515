#pragma once

#include <QWidget>

class QLabel;

namespace satin::gui {

class Document;
class SliderRow;
class SourceKeeper;

/// What comes before the layers: how the picture was taken, a raw file's development, a stack's page, and the
/// range of measured data. It hides for a picture that has none of those.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    SourcePanel(Document& document, SourceKeeper& source, QAction* pickWhite, QWidget* parent);

private:
    void showSource();

    const Document& m_document;
    const SourceKeeper& m_source;
    QLabel* m_equipment;
    QLabel* m_settings;
    SliderRow* m_exposure;
    SliderRow* m_page;
    QWidget* m_range;
};

} // namespace satin::gui
