#pragma once

#include "gui/document/edit_keeper.h"

#include <QCache>
#include <QHash>
#include <QListWidget>
#include <span>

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
    /// For the same shoot. What is selected and in sight stays so.
    void follow(const std::vector<Path>& files, const Renames& renames);
    /// Adds the next picture to the selection, or with -1 the previous one, or else takes the last one back.
    void extendSelection(int direction);
    /// -1 for none. It becomes the selection, unless it is part of that.
    void setShownIndex(int index);
    int shownIndex() const { return m_shownIndex; }
    std::vector<int> selectedIndices() const;

    /// Null until it has been read.
    const Thumbnail* thumbnail(int index) const { return m_thumbnails.object(keyOf(m_files.at(index))); }
    /// For a file that has changed.
    void forgetThumbnail(const Path& file);
    bool isMarked(int index) const;
    /// For pictures whose edits may have come or gone.
    void forgetMarks(const std::vector<Path>& files);

signals:
    /// The user has picked one picture alone.
    void chosen(int index);
    /// The same pictures are selected, at other indices.
    void selectionFollowed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    static QByteArray keyOf(const Path& file) { return QByteArray::fromStdString(file.string()); }
    void fill(const std::vector<Path>& files);
    std::span<const Path> filesInSight(int margin) const;
    void findNextMarks();
    void readNextThumbnail();

    const EditKeeper& m_keeper;
    std::vector<Path> m_files;
    int m_shownIndex = -1;
    struct Mark {
        bool isEdited = false;
        /// Counts the reasons to look again. It is 0 while the mark is known.
        int doubts = 1;
    };
    QHash<QByteArray, Mark> m_marks;
    QCache<QByteArray, Thumbnail> m_thumbnails{500};
    Job m_markJob;
    Job m_job;
};

} // namespace satin::gui
