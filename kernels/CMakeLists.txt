# The kernels are plain OpenCL C 1.2, embedded so that the programs run from any folder.
file(GLOB kernels CONFIGURE_DEPENDS *.cl)

add_custom_command(
    OUTPUT kernel_sources.cpp
    COMMAND ${CMAKE_COMMAND} "-DKERNELS=${kernels}" -DOUTPUT=kernel_sources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    DEPENDS ${kernels} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    VERBATIM)
add_library(satin_kernels OBJECT kernel_sources.cpp)
target_include_directories(satin_kernels PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
