find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport LinguistTools)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
# Plain QCustomPlot is the build for Qt 5. Debian has a CMake package for that of Qt 6, and Fedora a pkg-config file.
find_package(QCustomPlotQt6 QUIET)
if(NOT QCustomPlotQt6_FOUND)
    pkg_check_modules(QCustomPlot REQUIRED IMPORTED_TARGET qcustomplot-qt6)
    target_link_libraries(PkgConfig::QCustomPlot INTERFACE Qt6::PrintSupport)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS PkgConfig::QCustomPlot)
endif()
pkg_check_modules(DisplayColour REQUIRED IMPORTED_TARGET lcms2 xcb)

add_library(satin_gui STATIC
    actions/actions.cpp
    base/job.cpp
    base/report.cpp
    base/wording.cpp
    canvas/canvas.cpp
    canvas/captions.cpp
    canvas/drawing_tools.cpp
    canvas/frame.cpp
    canvas/marks.cpp
    canvas/resample.cpp
    canvas/view_transform.cpp
    charts/chart_data.cpp
    charts/chart_table.cpp
    charts/drawing.cpp
    charts/plot.cpp
    charts/tone_bar.cpp
    dialogs/batch_dialog.cpp
    dialogs/batch_survey.cpp
    dialogs/export_dialog.cpp
    dialogs/export_request.cpp
    dialogs/help_dialogs.cpp
    dialogs/manual.cpp
    dialogs/output_dialog.cpp
    dialogs/question.cpp
    document/display_profile.cpp
    document/document.cpp
    document/edit_keeper.cpp
    document/edit_transfer.cpp
    document/history.cpp
    document/layers.cpp
    document/named_marks.cpp
    document/photo.cpp
    document/pyramid.cpp
    document/reduction.cpp
    document/sample_scene.cpp
    document/stroke.cpp
    flows/batch_export.cpp
    flows/command_line.cpp
    flows/dropped.cpp
    flows/edit_clipboard.cpp
    flows/exporter.cpp
    flows/figure_export.cpp
    flows/flow.cpp
    flows/handover.cpp
    flows/mask_files.cpp
    flows/mask_maker.cpp
    flows/monitor_choice.cpp
    flows/opener.cpp
    flows/photo_loader.cpp
    flows/qt_images.cpp
    flows/recipes.cpp
    flows/rendering.cpp
    flows/skin_finder.cpp
    flows/source_keeper.cpp
    flows/speed_test.cpp
    masking/colour_match.cpp
    masking/feather.cpp
    masking/mask_shapes.cpp
    panels/banners.cpp
    panels/brush_bar.cpp
    panels/device_panel.cpp
    panels/drag_handle.cpp
    panels/empty_page.cpp
    panels/figure_text.cpp
    panels/figures_table.cpp
    panels/filmstrip.cpp
    panels/layer_controls.cpp
    panels/layer_list.cpp
    panels/layer_panel.cpp
    panels/layer_row.cpp
    panels/luminance_panel.cpp
    panels/mark_list.cpp
    panels/mask_bar.cpp
    panels/source_panel.cpp
    panels/status_bar.cpp
    panels/tool_bar.cpp
    preview/layer_stack.cpp
    preview/measurer.cpp
    preview/preview.cpp
    preview/preview_device.cpp
    preview/refiner.cpp
    preview/tile_cache.cpp
    settings/device_choice.cpp
    settings/monitor_profile.cpp
    settings/preferences.cpp
    shell/application.cpp
    shell/field_committer.cpp
    shell/flow_commands.cpp
    shell/held_keys.cpp
    shell/launch.cpp
    shell/layer_commands.cpp
    shell/main_window.cpp
    shell/mask_commands.cpp
    shell/shoot_commands.cpp
    shell/source_commands.cpp
    shell/tab_key.cpp
    shell/view_commands.cpp
    widgets/controls.cpp
    widgets/fold_button.cpp
    widgets/slider_row.cpp
    widgets/theme.cpp
)
add_library(Satin::Gui ALIAS satin_gui)
set_target_properties(satin_gui PROPERTIES AUTOMOC ON)
target_compile_definitions(satin_gui PRIVATE SATIN_CODED_MESSAGES_ONLY SATIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(satin_gui
    PUBLIC Satin::Io Qt6::Widgets
    PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 CLI11::CLI11 PkgConfig::DisplayColour)
if(NOT SATIN_SANITIZE)
    # Only -O3 vectorises these pixel loops, which run for every frame.
    set_source_files_properties(canvas/frame.cpp canvas/resample.cpp document/reduction.cpp
                                masking/colour_match.cpp masking/feather.cpp masking/mask_shapes.cpp
                                PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-math-errno;-fno-trapping-math>")
endif()

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB artwork CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/theme/*.qss)
qt_add_resources(satin_gui artwork PREFIX / BASE ${resources} FILES ${artwork})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(satin_gui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
include(${PROJECT_SOURCE_DIR}/cmake/Translations.cmake)

add_executable(satin main.cpp)
target_link_libraries(satin PRIVATE Satin::Gui)
add_dependencies(satin satin-worker)
