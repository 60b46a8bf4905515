#pragma once

#include "gui/document/edit_keeper.h"

#include <QCache>
#include <QListWidget>

namespace satin::gui {

/// A row of thumbnails, with a mark on each edited picture. They are read in the background, and only for
/// what is in sight, so a folder of any size opens at once.
class Filmstrip : public QListWidget {
    Q_OBJECT

public:
    struct Thumbnail {
        /// Empty if the file cannot be read, or is too large to decode for this.
        QImage image;
        bool isUnreadable = false;
    };

    explicit Filmstrip(const EditKeeper& keeper);

    void setFiles(const std::vector<Path>& files);
    /// -1 for none. It becomes the selection, unless it is part of that.
    void setShownIndex(int index);
    int shownIndex() const { return m_shownIndex; }
    std::vector<int> selectedIndices() const;

    /// Null until it has been read.
    const Thumbnail* thumbnail(int index) const { return m_thumbnails.object(index); }
    /// For a file that has changed.
    void forgetThumbnail(const Path& file);
    bool isMarked(int index) const { return m_marks.at(index).value_or(false); }

signals:
    /// The user has picked one picture alone.
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int indexOf(const Path& file) const;
    void findMarks();
    void readNextThumbnail();

    const EditKeeper& m_keeper;
    std::vector<Path> m_files;
    int m_shownIndex = -1;
    /// Whether each picture is edited, once that is known.
    std::vector<std::optional<bool>> m_marks;
    QCache<int, Thumbnail> m_thumbnails{1000};
    Job m_markJob;
    Job m_job;
};

} // namespace satin::gui
