#pragma once

#include "gui/flows/flow.h"

#include <QTimer>

namespace satin::gui {

/// Keeps the document's photo at the edit's exposure and range, and at the page that was asked for.
class SourceKeeper : public Flow {
    Q_OBJECT

public:
    explicit SourceKeeper(const FlowContext& context);

    /// The one that is shown or on its way, counted from 0.
    int page() const { return m_page; }
    /// Does nothing for a page that the photo lacks.
    void showPage(int page);

signals:
    void pageChanged();

private:
    void catchUp();
    void adopt(const std::shared_ptr<const Photo>& photo);
    void stayOnShownPage();

    int m_page = 0;
    QTimer m_rest;
};

} // namespace satin::gui
