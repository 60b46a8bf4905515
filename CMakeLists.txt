cmake_minimum_required(VERSION 3.25)
project(Satin VERSION 0.1.0 DESCRIPTION "Exact, fast Surface Blur and luminance statistics" LANGUAGES C CXX)

option(SATIN_APP "Build the window and the command line (needs Qt and libvips)" ON)
option(SATIN_SHARED "Build the shared library, and with SATIN_APP the Python module" OFF)
include(CMakeDependentOption)
cmake_dependent_option(SATIN_GEGL "Build the GEGL operations" ON "SATIN_APP;SATIN_SHARED" OFF)
option(SATIN_SELF_CONTAINED "Build for an archive or a wheel, which brings its own libraries" OFF)
option(SATIN_TESTS "Build the tests and benchmarks" OFF)
option(SATIN_FUZZ "Build the fuzzers, with Clang's libFuzzer" OFF)
set(SATIN_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

# Source stays compatible from one minor release to the next, but compiled code need not.
set(SATIN_SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(GNUInstallDirs)
include(cmake/BuildSettings.cmake)
include(cmake/Folders.cmake)

add_subdirectory(kernels)
add_subdirectory(core)
# pip sets SKBUILD.
if(SATIN_APP OR SKBUILD)
    add_subdirectory(app)
endif()
if(SATIN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SATIN_APP AND NOT WIN32)
    include(cmake/Packaging.cmake)
endif()
