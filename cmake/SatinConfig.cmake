# find_package(Satin) gives Satin::Core, and where OpenCL's headers and loader are installed, Satin::OpenCL.
# Where the shared library is installed too, Satin::Shared takes the place of both.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_package(OpenCL QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/SatinTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SatinSharedTargets.cmake OPTIONAL)
