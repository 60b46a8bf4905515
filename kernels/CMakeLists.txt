# The kernels are plain OpenCL C 1.2, embedded so that the programs run from any folder.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cl *.clh *.h)

add_custom_command(
    OUTPUT kernel_sources.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=kernel_sources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    VERBATIM)
add_library(satin_kernels OBJECT kernel_sources.cpp)
target_include_directories(satin_kernels PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(satin_kernels PRIVATE -Wno-overlength-strings)
