find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET
                  vips>=8.13 cfitsio exiv2 glib-2.0 lcms2>=2.14 libheif>=1.13 libjpeg libjxl>=0.7 libraw_r>=0.20
                  libtiff-4>=4.5 libwebp libwebpmux libzstd pugixml zlib)

add_library(satin_io STATIC
    batch.cpp
    batch_plan.cpp
    batch_tracker.cpp
    codecs/bmp.cpp
    codecs/decoder.cpp
    codecs/encoding.cpp
    codecs/exiv2_tags.cpp
    codecs/fits_reading.cpp
    codecs/fits_writing.cpp
    codecs/gif.cpp
    codecs/heif.cpp
    codecs/jpeg.cpp
    codecs/jxl.cpp
    codecs/libjpeg.cpp
    codecs/metadata.cpp
    codecs/metadata_changes.cpp
    codecs/photoshop_resources.cpp
    codecs/png.cpp
    codecs/png_text.cpp
    codecs/pnm.cpp
    codecs/raw.cpp
    codecs/resolution.cpp
    codecs/tiff_description.cpp
    codecs/tiff_handle.cpp
    codecs/tiff_pages.cpp
    codecs/tiff_reading.cpp
    codecs/tiff_samples.cpp
    codecs/tiff_writing.cpp
    codecs/vips.cpp
    codecs/webp.cpp
    codecs/xmp.cpp
    common/colour_codes.cpp
    common/colour_profile.cpp
    common/file_bytes.cpp
    common/format_traits.cpp
    common/light_figures.cpp
    common/linear_light.cpp
    common/mapped_samples.cpp
    common/memory_check.cpp
    common/output_file.cpp
    common/picture.cpp
    common/pixel_conversion.cpp
    common/samples.cpp
    common/sensor_light.cpp
    common/unicode.cpp
    common/value_range.cpp
    data_notes.cpp
    edit_store.cpp
    export.cpp
    export_log.cpp
    figure_report.cpp
    file_format.cpp
    format_fit.cpp
    histogram_bins.cpp
    layer_json.cpp
    layer_settings.cpp
    listing.cpp
    mask_file.cpp
    mask_json.cpp
    memory_budget.cpp
    open_file.cpp
    picture_comparison.cpp
    picture_statistics.cpp
    presets.cpp
    reading.cpp
    recipe.cpp
    recipe_masks.cpp
    skin_selection.cpp
    statistics_text.cpp
    web_options.cpp
    writing.cpp
)
add_library(Satin::Io ALIAS satin_io)
target_include_directories(satin_io PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_compile_definitions(satin_io PRIVATE SATIN_CODED_MESSAGES_ONLY)
target_link_libraries(satin_io PUBLIC Satin::Core Satin::Skin PRIVATE PkgConfig::Codecs nlohmann_json::nlohmann_json)
# Their loops over samples vectorise only at this level.
set_source_files_properties(codecs/png.cpp codecs/bmp.cpp common/pixel_conversion.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
