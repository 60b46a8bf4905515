find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport LinguistTools)
find_package(CLI11 REQUIRED)
# Plain QCustomPlot is the build for Qt 5. Debian has a CMake package for that of Qt 6, and Fedora a pkg-config file.
find_package(QCustomPlotQt6 QUIET)
if(NOT QCustomPlotQt6_FOUND)
    pkg_check_modules(QCustomPlot REQUIRED IMPORTED_TARGET qcustomplot-qt6)
    target_link_libraries(PkgConfig::QCustomPlot INTERFACE Qt6::PrintSupport)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS PkgConfig::QCustomPlot)
endif()
pkg_check_modules(DisplayColour REQUIRED IMPORTED_TARGET lcms2 xcb)

add_library(satin_gui STATIC)
satin_add_folders(satin_gui base widgets settings masking document preview canvas charts actions dialogs flows panels shell)
set_target_properties(satin_gui PROPERTIES AUTOMOC ON)
target_link_libraries(satin_gui
    PUBLIC satin_files Qt6::Widgets
    PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 CLI11::CLI11 PkgConfig::DisplayColour)
satin_precompile(satin_gui <QApplication> <QLayout> <QPainter>)
satin_optimise_lightly(satin_gui)
satin_optimise_fully(document/display_profile.cpp document/sample_scene.cpp document/stroke.cpp flows/qt_images.cpp)
satin_optimise_fully(canvas/frame.cpp canvas/resample.cpp document/reduction.cpp masking/colour_match.cpp
                     masking/feather.cpp masking/mask_shapes.cpp OPTIONS -fno-math-errno -fno-trapping-math)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB artwork CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/theme/*.qss)
qt_add_resources(satin_gui artwork PREFIX / BASE ${resources} FILES ${artwork})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(satin_gui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

# Both translations go into one catalogue, so that the window loads one translator. scripts/translations keeps them up.
set(chinese ${resources}/translations/satin_zh_CN.ts ${resources}/translations/messages_zh_CN.po)
set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/satin_zh_CN.qm)
add_custom_command(OUTPUT ${catalogue} DEPENDS ${chinese} VERBATIM
                   COMMAND Qt6::lrelease -silent -nounfinished ${chinese} -qm ${catalogue})
qt_add_resources(satin_gui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogue})

add_executable(satin main.cpp)
target_link_libraries(satin PRIVATE satin_gui)
add_dependencies(satin satin-worker)
