#pragma once

#include <QWidget>

namespace satin::gui {

class Document;
class SliderRow;
class SourceKeeper;

/// What comes before the layers: a raw file's exposure, or a stack's page. It hides for any other picture.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    SourcePanel(Document& document, SourceKeeper& source, QWidget* parent);

private:
    void showSource();

    const Document& m_document;
    const SourceKeeper& m_source;
    SliderRow* m_exposure;
    SliderRow* m_page;
};

} // namespace satin::gui
