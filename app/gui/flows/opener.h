#pragma once

#include "gui/flows/flow.h"

class QMimeData;

namespace satin::gui {

class MaskFiles;

/// Gets images in, and keeps the list of those that were opened together. Nothing changes until an image has
/// been read, so whatever fails leaves the open one as it was.
class Opener : public Flow {
    Q_OBJECT

public:
    Opener(const FlowContext& context, MaskFiles& masks);

    void askForFiles();
    void askForFolder();
    /// Files and folders. The first image that can be read is shown.
    void open(std::vector<Path> paths);
    /// A drop, or the clipboard.
    void open(const QMimeData& mime);
    void openSample();
    void forgetRecentFiles();

    const std::vector<Path>& files() const { return m_files; }
    /// The place in `files` of the image that is shown or on its way, or -1.
    int currentIndex() const;
    void show(int index);
    /// Goes to the next image, or with -1 to the previous one.
    void step(int direction);

signals:
    void filesChanged();
    void currentIndexChanged();
    void recentFilesForgotten();
    void sampleOpened();

private:
    struct Arrival;

    /// Reads one image in the background. With no `file` it is pixels from elsewhere, which end the list.
    void read(const QString& name, const Path& file,
              std::function<std::optional<io::Picture>(const Control&)> reader);
    /// Asks about an unsaved mask first.
    void receive(const Arrival& arrival);
    void adopt(const Arrival& arrival);

    MaskFiles& m_masks;
    std::vector<Path> m_files;
    /// Where stepping goes on from. It passes a file that cannot be read, which never becomes the one shown.
    int m_cursor = 0;
};

} // namespace satin::gui
