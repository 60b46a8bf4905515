#pragma once

#include "gui/base/report.h"
#include "gui/widgets/slider_row.h"

#include <QWidget>

#include <functional>

class QGridLayout;

namespace satin {
struct Edit;
}

namespace satin::gui {

class Actions;
class Document;

/// The buttons Denoise and Portrait, and the sliders of each job that the edit has.
class JobPanel : public QWidget {
    Q_OBJECT

public:
    JobPanel(Document& document, const Actions& actions);

signals:
    void failed(const satin::gui::Report& report);

private:
    QLayout* makeButtons(const Actions& actions);
    /// It is hidden while the edit lacks the job.
    QGridLayout& addJob(const QString& title, const std::function<bool(const Edit&)>& isPresent);
    SliderRow* addSlider(QGridLayout& job, const char* name, const QString& label, const QString& toolTip,
                         SliderScale scale, const std::function<std::optional<int>(const Edit&)>& get,
                         const std::function<void(Edit&, int)>& set);
    void addPortrait();
    void addFacePicker(QGridLayout& job);
    void addBanding();

    Document& m_document;
};

} // namespace satin::gui
