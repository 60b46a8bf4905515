#pragma once

// MediaPipe's models, as TensorFlow Lite files. cmake/FaceModels.cmake fetches them and defines these
// functions. A model that it could not fetch is empty.

#include <string_view>

namespace satin::skin {

/// BlazeFace, full range.
std::string_view faceDetectorModel();
/// Face Mesh, with 468 landmarks.
std::string_view faceMeshModel();
/// Selfie Segmentation.
std::string_view personModel();

} // namespace satin::skin
