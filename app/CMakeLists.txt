find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(SATIN_FLATBUFFERS flatbuffers/flatbuffers.h REQUIRED)
pkg_check_modules(Editing REQUIRED IMPORTED_TARGET glib-2.0 lcms2>=2.14 libzstd)
pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET
                  vips>=8.13 cfitsio exiv2 gio-2.0 libheif>=1.13 libjpeg libjxl>=0.7 libraw_r>=0.20 libtiff-4>=4.5
                  libwebp libwebpmux libxxhash>=0.8 pugixml zlib)

if(SATIN_SANITIZE)
    # Outside the loops over pixels, optimising sanitized code takes longer than its tests do.
    add_compile_options(-O0)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/FaceModels.cmake)
satin_write_face_models(${CMAKE_CURRENT_BINARY_DIR}/models.cpp)
add_library(satin_skin OBJECT ${CMAKE_CURRENT_BINARY_DIR}/models.cpp)
satin_add_folders(satin_skin skin/network skin/faces skin)
target_include_directories(satin_skin PRIVATE .)
target_include_directories(satin_skin SYSTEM PRIVATE ${SATIN_FLATBUFFERS})
target_compile_options(satin_skin PRIVATE -Wno-overlength-strings $<$<CONFIG:Release>:${pixel_loop_level}>)
satin_trap_undefined_behaviour(satin_skin)
target_link_libraries(satin_skin PRIVATE satin_headers)

# All that needs no codec, and so may enter another program's process: libvips changes the environment, and its threads do
# not survive a fork. Link it together with Satin::Core or Satin::Shared.
add_library(satin_editing STATIC $<TARGET_OBJECTS:satin_skin>)
satin_add_folders(satin_editing storage colour picture sensor develop stages recipes figures)
target_include_directories(satin_editing PUBLIC .)
target_link_libraries(satin_editing PUBLIC satin_headers PRIVATE PkgConfig::Editing nlohmann_json::nlohmann_json)
satin_precompile(satin_editing)

add_library(satin_files STATIC)
satin_add_folders(satin_files containers metadata codecs codecs/fits codecs/jpeg codecs/raw codecs/tiff files sidecars output
                  export batch)
target_link_libraries(satin_files PUBLIC satin_editing Satin::Core
                                  PRIVATE PkgConfig::Editing PkgConfig::Codecs nlohmann_json::nlohmann_json)
satin_precompile(satin_files)
if(MINGW)
    # For localtime_r.
    set_source_files_properties(codecs/raw/libraw_file.cpp PROPERTIES COMPILE_DEFINITIONS _POSIX_THREAD_SAFE_FUNCTIONS)
endif()
satin_optimise_fully(codecs/bmp.cpp codecs/png.cpp picture/pixel_conversion.cpp picture/resize.cpp
                     picture/sample_moves.cpp codecs/raw/dng_samples.cpp codecs/raw/lossless_jpeg.cpp)
# Their roots and their comparisons of floats become vector code.
satin_optimise_fully(codecs/raw/dng_writing.cpp develop/developer.cpp develop/grading.cpp develop/wide_space.cpp
                     picture/mapped_samples.cpp picture/samples.cpp picture/value_range.cpp
                     sensor/recording.cpp sensor/sensor_light.cpp sensor/warp.cpp
                     OPTIONS -fno-math-errno -fno-trapping-math)

pkg_check_modules(Cfitsio REQUIRED IMPORTED_TARGET cfitsio)
add_executable(satin-unpack WIN32 unpack/main.cpp) # So that no console opens for it.
target_link_libraries(satin-unpack PRIVATE Satin::Core PkgConfig::Cfitsio)
add_dependencies(satin_files satin-unpack)

if(SATIN_SANITIZE MATCHES undefined)
    # The front ends get only the address sanitizer, which keeps their tests quick enough for CI.
    add_compile_options(-fno-sanitize=undefined)
endif()
if(SATIN_APP)
    add_subdirectory(cli)
    add_subdirectory(gui)
endif()
if(SATIN_SHARED OR SKBUILD)
    add_subdirectory(python)
endif()
if(SATIN_GEGL)
    add_subdirectory(gegl)
endif()

if(SATIN_SANITIZE STREQUAL "thread")
    # As an object, because nothing in a program refers to it and the linker would leave it in an archive.
    add_library(satin_thread_sanitizer OBJECT ${PROJECT_SOURCE_DIR}/core/platform/linux/thread_sanitizer.cpp)
    target_link_libraries(satin_files INTERFACE $<TARGET_OBJECTS:satin_thread_sanitizer>)
endif()
