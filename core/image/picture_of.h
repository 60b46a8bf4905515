#pragma once

#include "image/view.h"
#include "kernels/common/picture.h"

namespace satin {

/// A view, as kernels take it.
inline kernels::Picture pictureOf(const View& view)
{
    return {view.row<kernels::uchar>(0),
            view.size.width,
            view.size.height,
            static_cast<int>(view.stride / view.format.bytesPerSample()),
            view.format.bits(),
            view.format.channelCount()};
}

/// With its format in constants, their loops become vector code.
template <typename Sample, int Channels>
kernels::Picture pictureOf(const View& view)
{
    kernels::Picture picture = pictureOf(view);
    picture.depth = 8 * sizeof(Sample);
    picture.channels = Channels;
    return picture;
}

} // namespace satin
