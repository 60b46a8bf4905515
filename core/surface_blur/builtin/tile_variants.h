#pragma once

// `blurTile` for the instructions that the including file is compiled for. Where a driver builds
// kernels/surface_blur/cpu/blur.cl with the definitions that one job needs, this has them all as templates.

#include "kernels/surface_blur/cpu/forms.h"
#include "surface_blur/builtin/tile_blurs.h"

namespace satin::kernels {
namespace {

/// Calls `use` with a number below `Count`, as a template argument.
template <int Count>
void withConstant(int number, const auto& use)
{
    [&]<int... Each>(std::integer_sequence<int, Each...>)
    {
        ((number == Each ? use.template operator()<Each>() : void()), ...);
    }
    (std::make_integer_sequence<int, Count>());
}

/// It works on copies, which a compiler can keep in registers and so take for constants.
template <int Form, bool WeighsAlpha>
[[gnu::noinline]] void sumPlane(const CpuBlur& arguments, const Plane& given, uchar* arrays)
{
    const Plane plane = given;
    CpuBlur blur = arguments;
    blur.form = Form;
    blur.weighsAlpha = WeighsAlpha;
    SATIN_SUM_PLANE(Form, &blur, &plane, arrays);
    restoreHiddenColours(&blur, &plane);
}

void sumPlanes(const CpuBlur& blur, const Picture& source, const Tile& tile)
{
    withConstant<FORM_COUNT>(blur.form, [&]<int Form>() {
        const auto sum = blur.weighsAlpha ? sumPlane<Form, (Form > BYTES_BY_LEVEL)> : sumPlane<Form, false>;
        for (int colour = 0; colour < coloursOf(source); ++colour)
            sum(blur, planeOf(&blur, &tile, source.channels, colour),
                tile.scratch + tile.layout.arraysOffset);
    });
}

template <int Depth, int PlaneDepth, int Channels>
[[gnu::noinline]] void blurTileOfFormat(const CpuBlur& blur, const Picture& given, const Tile& tile,
                                        uchar* target, Int64 targetPitch)
{
    const Picture source{given.bytes, given.width, given.height, given.pitch, Depth, Channels};
    splitTile(&blur, source, PlaneDepth, tile);
    sumPlanes(blur, given, tile);
    joinTile(&blur, source, PlaneDepth, tile, target, targetPitch);
}

void blurTile(const CpuBlur& blur, const Picture& source, const Tile& tile, uchar* target, Int64 targetPitch)
{
    withConstant<4>(source.channels - 1, [&]<int Last>() {
        const auto ofFormat = source.depth == 16              ? blurTileOfFormat<16, 16, Last + 1>
                              : planeDepthOf(blur.form) == 16 ? blurTileOfFormat<8, 16, Last + 1>
                                                              : blurTileOfFormat<8, 8, Last + 1>;
        ofFormat(blur, source, tile, target, targetPitch);
    });
}

} // namespace
} // namespace satin::kernels
