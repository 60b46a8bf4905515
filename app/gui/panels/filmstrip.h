#pragma once

#include "gui/base/job.h"
#include "gui/base/qt_types.h"

#include <QCache>
#include <QListWidget>

namespace satin::gui {

/// A row of thumbnails. They are read in the background, and only for what is in sight, so a folder of any
/// size opens at once.
class Filmstrip : public QListWidget {
    Q_OBJECT

public:
    Filmstrip();

    void setFiles(const std::vector<Path>& files);
    /// -1 for none.
    void setShownIndex(int index);

    /// Null until it has been read, and an empty image if it cannot be.
    const QImage* thumbnail(int index) const { return m_thumbnails.object(index); }

signals:
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void readNextThumbnail();

    std::vector<Path> m_files;
    QCache<int, QImage> m_thumbnails{1000};
    Job m_job;
};

} // namespace satin::gui
