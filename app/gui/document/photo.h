#pragma once

#include "develop/grading.h"
#include "export/export.h"
#include "gui/base/qt_types.h"
#include "gui/document/pyramid.h"
#include "metadata/metadata.h"
#include "operation/original.h"

namespace satin::gui {

/// An opened image, ready to be shown: one page of its file, at one exposure. It is built off the GUI thread
/// and never changes, so any thread may hold and read it.
struct Photo {
    /// `stack` is null unless the file has several pages.
    Photo(Picture picture, PictureFile origin, QString title, std::shared_ptr<PictureReader> stack = {},
          int page = 0);

    const Image& image() const { return pyramid.mip(0); }
    /// As the stages take it. It shares the pixels.
    Picture picture() const;
    /// Whether `image` is what the stages before the layers give for this.
    bool isSourceFor(const Edit& edit) const
    {
        return isReadFor(edit) && (!light || development == edit.development);
    }
    bool isReadFor(const Edit& edit) const
    {
        return file.path.empty() || interpretation == edit.interpretation;
    }
    Original original() const { return Original(image().view(), metadata.coding.jpeg, isMeasuredData); }
    int pageCount() const { return extras.stack ? extras.stack->info().pageCount : 1; }
    /// A sample, or a luminance, in the file's own units or on the sliders' scale of 0 to 255.
    double valueOf(double level, bool usesSliderScale) const;

    PictureFile file;
    QString name;
    FileFormat format;
    /// Whether it holds measurements that cannot be seen unless they are stretched.
    bool isDarkData;
    bool isMeasuredData;
    Metadata metadata;
    ShootingData shot;
    /// What reading converted or left out.
    Notes notes;
    SourceExtras extras;
    Interpretation interpretation;
    /// For a raw file: what it was developed from, and how.
    std::shared_ptr<const SensorLight> light;
    std::optional<Development> development;
    /// What that comes to in numbers. Only a raw file in colour has a white balance.
    std::optional<Grading> grading;
    std::optional<WhiteBalance> whiteBalance;
    /// Empty if there is no profile.
    QString profileName;
    Pyramid pyramid;
    /// For each level, the 8-bit one that shows it when the levels in use are spread from black to white.
    std::vector<std::uint8_t> stretchedLevels;
};

/// The photo itself, unless the edit has its file read or developed otherwise. It blocks, and gives null when
/// cancelled.
std::shared_ptr<const Photo> sourceFor(const Edit& edit, const std::shared_ptr<const Photo>& photo,
                                       const Control& control = {});

/// Another page of a stack. It blocks, and gives null when cancelled.
std::shared_ptr<const Photo> atPage(const Photo& photo, int page, const Control& control);

} // namespace satin::gui
