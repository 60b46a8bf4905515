# The kernels are plain OpenCL C 1.2, embedded so that the programs run from any folder.
set(kernels
    blur_job.cl
    direct_cpu.cl
    direct_gpu.cl
    interpolation.cl
    level_terms_cpu.cl
    levels_cpu.cl
    levels_gpu.cl
    mend_gpu.cl
    pair_arithmetic_gpu.cl
    pairs_cpu.cl
    pairs_gpu.cl
    pixels.cl
    spans_gpu.cl
    tally.cl
    tally_cpu.cl
    tally_gpu.cl
    tiles_cpu.cl
    vectors_cpu.cl
)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_custom_command(
    OUTPUT kernel_sources.cpp
    COMMAND ${CMAKE_COMMAND} "-DKERNELS=${kernels}" -DOUTPUT=kernel_sources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    DEPENDS ${kernels} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    VERBATIM)
add_library(satin_kernels OBJECT kernel_sources.cpp)
target_include_directories(satin_kernels PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
