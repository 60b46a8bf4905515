# Gives the target QCustomPlotQt6::QCustomPlotQt6. Plain QCustomPlot is the build for Qt 5.

set(SATIN_QCUSTOMPLOT "$ENV{SATIN_QCUSTOMPLOT}" CACHE PATH "The folder of QCustomPlot's source, for a system that has no package of it")
if(SATIN_QCUSTOMPLOT)
    add_library(qcustomplot STATIC ${SATIN_QCUSTOMPLOT}/qcustomplot.cpp ${SATIN_QCUSTOMPLOT}/qcustomplot.h)
    set_target_properties(qcustomplot PROPERTIES AUTOMOC ON EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(qcustomplot SYSTEM PUBLIC ${SATIN_QCUSTOMPLOT})
    target_compile_options(qcustomplot PRIVATE -w)
    target_link_libraries(qcustomplot PUBLIC Qt6::PrintSupport)
    satin_optimise_lightly(qcustomplot)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
    return()
endif()

# Debian has a CMake package, and Fedora a pkg-config file.
find_package(QCustomPlotQt6 QUIET)
if(NOT QCustomPlotQt6_FOUND)
    pkg_check_modules(QCustomPlot REQUIRED IMPORTED_TARGET qcustomplot-qt6)
    target_link_libraries(PkgConfig::QCustomPlot INTERFACE Qt6::PrintSupport)
    add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS PkgConfig::QCustomPlot)
endif()
