#pragma once

// Owners of Little CMS's objects.

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <memory>
#include <string_view>

namespace satin::lcms {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;
using Curve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

/// Null if the bytes are no profile.
inline Profile opened(std::string_view bytes)
{
    return {bytes.empty() ? nullptr
                          : cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
            cmsCloseProfile};
}

/// Whether each channel goes through a curve, and the three lights are then added.
inline bool isCurvesAndMatrix(const Profile& profile)
{
    return cmsIsMatrixShaper(profile.get()) != 0 && cmsIsTag(profile.get(), cmsSigAToB0Tag) == 0 &&
           cmsIsTag(profile.get(), cmsSigBToA0Tag) == 0;
}

} // namespace satin::lcms
