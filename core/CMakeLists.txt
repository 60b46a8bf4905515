find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)

# The engine's headers, for code that leaves it to the program whether to link the static or the shared library.
add_library(satin_headers INTERFACE)
target_include_directories(satin_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                   $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(satin_headers INTERFACE cxx_std_20)
target_link_libraries(satin_headers INTERFACE Threads::Threads)

set(device_forms denoise/device_form.cpp heal/device_form.cpp network/device_runner.cpp texture/device_texture.cpp)
set(worker_program worker/main.cpp worker/service.cpp)

# Everything that needs no OpenCL loader. The window and the command line link only this.
add_library(satin_core STATIC)
add_library(Satin::Core ALIAS satin_core)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
satin_add_folders(satin_core platform platform/${system} base hardware image noise statistics operation texture
                  surface_blur surface_blur/builtin network denoise heal edit backend builtin render measure worker devices
                  EXCEPT ${device_forms} ${worker_program} platform/linux/thread_sanitizer.cpp
                         surface_blur/builtin/tile_blur_avx2.cpp surface_blur/builtin/tile_blur_avx512.cpp
                         network/convolver_avx2.cpp network/convolver_avx512.cpp network/convolver_avx_vnni.cpp network/convolver_neon.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/Networks.cmake)
satin_embed_network(satin_core photo)
satin_embed_network(satin_core mosaic)
target_link_libraries(satin_core PUBLIC satin_headers PRIVATE ${CMAKE_DL_LIBS} "$<$<PLATFORM_ID:Windows>:ntdll;shlwapi>")
target_compile_definitions(satin_core PRIVATE SATIN_WORKER_FOLDER="${CMAKE_INSTALL_FULL_LIBEXECDIR}/satin"
                                              SATIN_LIBRARY_FOLDER="satin-${SATIN_SOVERSION}")
satin_trap_undefined_behaviour(satin_core)
satin_precompile(satin_core)
if(NOT SATIN_SANITIZE)
    satin_optimise_fully(
        builtin/counting.cpp
        denoise/builtin_form.cpp
        denoise/learned_form.cpp
        denoise/line_plan.cpp
        edit/blend.cpp
        edit/detail_layer.cpp
        edit/mask.cpp
        image/depth_change.cpp
        image/view.cpp
        image/wrapping.cpp
        network/convolver_plain.cpp
        noise/block_sample.cpp
        noise/flat_blocks.cpp
        noise/line_noise.cpp
        statistics/comparison.cpp
        statistics/host_waveform.cpp
        statistics/similarity.cpp
        surface_blur/auto_threshold.cpp
        surface_blur/brightness.cpp
        surface_blur/builtin/tile_blur_avx2.cpp
        surface_blur/builtin/tile_blur_avx512.cpp
        surface_blur/builtin/tile_blur_plain.cpp
        texture/host_texture.cpp
    )
    # Its divisions become vector code only if they cannot trap.
    satin_optimise_fully(network/host_runner.cpp OPTIONS -fno-trapping-math)
endif()

set_source_files_properties(surface_blur/builtin/tile_blur_plain.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A file that is called only where the processor has these instructions.
function(satin_add_for_instructions file flags)
    target_sources(satin_core PRIVATE ${file})
    set_source_files_properties(${file} PROPERTIES COMPILE_FLAGS "${flags}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64|AMD64")
    satin_add_for_instructions(surface_blur/builtin/tile_blur_avx2.cpp "-mavx2 -mbmi -mbmi2")
    # Left to itself, GCC would shuffle single bytes across 512 bits, for which these have no instruction.
    satin_add_for_instructions(surface_blur/builtin/tile_blur_avx512.cpp
                               "-mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2 -mprefer-vector-width=256")
    satin_add_for_instructions(network/convolver_avx2.cpp -mavx2)
    satin_add_for_instructions(network/convolver_avx_vnni.cpp "-mavx2 -mavxvnni -DVNNI_LANES=8")
    satin_add_for_instructions(network/convolver_avx512.cpp "-mavx512bw -mavx512vnni -DVNNI_LANES=16")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    satin_add_for_instructions(network/convolver_neon.cpp -march=armv8.2-a+dotprod)
endif()

add_library(satin_opencl STATIC ${device_forms} $<TARGET_OBJECTS:satin_kernels>)
add_library(Satin::OpenCL ALIAS satin_opencl)
satin_add_folders(satin_opencl opencl surface_blur/opencl engine)
target_link_libraries(satin_opencl PUBLIC Satin::Core OpenCL::OpenCL)
satin_precompile(satin_opencl)

add_executable(satin-worker)
satin_add_unit(satin-worker worker ${worker_program})
target_link_libraries(satin-worker PRIVATE Satin::OpenCL)
satin_describe_program(satin-worker "Satin's OpenCL worker")
if(SATIN_SELF_CONTAINED)
    # Drivers bring the system's C++ library into the process, and two shared ones would mix.
    target_link_options(satin-worker PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()

# What another program gets from find_package(Satin).
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Satin)
set_target_properties(satin_headers PROPERTIES EXPORT_NAME Headers)
set_target_properties(satin_core PROPERTIES EXPORT_NAME Core)
set_target_properties(satin_opencl PROPERTIES EXPORT_NAME OpenCL)
write_basic_package_version_file(SatinConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS satin_headers satin_core satin_opencl EXPORT SatinTargets ARCHIVE COMPONENT Development)
install(EXPORT SatinTargets NAMESPACE Satin:: DESTINATION ${package_folder} COMPONENT Development)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/SatinConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SatinConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT Development)

configure_file(${PROJECT_SOURCE_DIR}/cmake/InstallHeaders.cmake.in InstallHeaders.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/InstallHeaders.cmake COMPONENT Development)

if(SATIN_SHARED)
    include(${PROJECT_SOURCE_DIR}/cmake/SharedLibrary.cmake)
endif()
