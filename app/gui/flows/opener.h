#pragma once

#include "gui/flows/flow.h"
#include "gui/flows/photo_loader.h"

class QMimeData;

namespace satin::gui {

class MaskFiles;

/// Gets images in, and keeps the list of those that were opened together. Nothing changes until an image has
/// been read, so whatever fails leaves the open one as it was.
class Opener : public Flow {
    Q_OBJECT

public:
    Opener(const FlowContext& context, MaskFiles& masks);
    ~Opener() override;

    void askForFiles();
    void askForFolder();
    /// Files and folders. The first image that can be read is shown, starting from `first` if that is among
    /// them.
    void open(std::vector<Path> paths, const Path& first = {});
    /// Opens what was open when the window last ran, as far as that is still there.
    void resume();
    /// For a file that another program has handed over. Nothing of this run goes into the recent files.
    void openAsGuest(const Path& file);
    /// A drop, or the clipboard.
    void open(const QMimeData& mime);
    void openSample();
    void forgetRecentFiles();

    /// The files and folders that were opened together, and the pictures among them.
    const std::vector<Path>& sources() const { return m_sources; }
    const std::vector<Path>& files() const { return m_files; }
    /// For the same shoot, after its files have come, gone or been renamed.
    void follow(std::vector<Path> sources, std::vector<Path> files, const Renames& renames);
    /// The place in `files` of the image that is shown or on its way, or -1.
    int currentIndex() const;
    void show(int index);
    /// Goes to the next image, or with -1 to the previous one.
    void step(int direction);
    /// Reads the open picture again, unless another is on its way.
    void reload();
    /// Whether an earlier run left one for the open picture.
    bool hasReplacedEdit() const { return m_hasReplacedEdit; }
    bool isLoadingAhead() const { return m_loader.isLoadingAhead(); }

    /// Places in `files`, in order.
    void setSelection(std::vector<int> indices) { m_selection = std::move(indices); }
    std::vector<Path> selectedFiles() const;

signals:
    void filesChanged();
    void filesFollowed(const satin::gui::Renames& renames);
    void currentIndexChanged();
    /// One of `files` could not be read.
    void foundUnreadable(const satin::gui::Path& file);
    void recentFilesForgotten();
    void sampleOpened();

private:
    struct Arrival;

    int indexOf(const Path& file) const;
    std::uint64_t shownBytes() const;
    /// One of the list.
    void load(const Path& file);
    /// Pixels from no file, which end the list.
    void readPixels(const QString& name, std::function<std::optional<Picture>(const Control&)> reader);
    /// Asks first, if a mask would be lost.
    void receive(const Arrival& arrival);
    void adopt(const Arrival& arrival);
    void remember(const Path& shown, bool isNewList);

    MaskFiles& m_masks;
    PhotoLoader m_loader;
    std::vector<Path> m_sources;
    std::vector<Path> m_files;
    std::vector<int> m_selection;
    /// Where stepping goes on from. It passes a file that cannot be read, which never becomes the one shown.
    int m_cursor = 0;
    /// Whether the open picture has left the list, and lay just before the cursor.
    bool m_isBetween = false;
    bool m_hasReplacedEdit = false;
    /// The way that the user is going, 1 or -1.
    int m_direction = 1;
    bool m_remembers = true;
};

} // namespace satin::gui
