find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport LinguistTools)
find_package(CLI11 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/QCustomPlot.cmake)
if(NOT WIN32)
    set(x11 xcb)
endif()
pkg_check_modules(DisplayColour REQUIRED IMPORTED_TARGET lcms2 ${x11})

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

add_executable(satin WIN32 main.cpp)
satin_describe_program(satin Satin)
target_link_libraries(satin PRIVATE satin_gui)
add_dependencies(satin satin-worker)
