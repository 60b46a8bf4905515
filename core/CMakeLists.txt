find_package(Threads REQUIRED)

set(pixel_loops
    builtin/counting.cpp
    denoise/builtin_form.cpp
    edit/blend.cpp
    edit/detail_layer.cpp
    edit/mask.cpp
    image/depth_change.cpp
    image/view.cpp
    image/wrapping.cpp
    noise/block_sample.cpp
    noise/flat_blocks.cpp
    statistics/comparison.cpp
    statistics/host_waveform.cpp
    statistics/similarity.cpp
    surface_blur/auto_threshold.cpp
    surface_blur/brightness.cpp
    surface_blur/builtin/builtin_form.cpp
    surface_blur/builtin/byte_tiles.cpp
    surface_blur/builtin/direct_sums.cpp
    surface_blur/builtin/level_sums.cpp
    surface_blur/builtin/plane.cpp
    texture/host_texture.cpp
)
# Vector types never cross the boundary of these files, so their calling convention is moot.
set_source_files_properties(surface_blur/builtin/byte_sums.cpp surface_blur/builtin/direct_sums.cpp
                            surface_blur/builtin/level_sums.cpp PROPERTIES COMPILE_FLAGS -Wno-psabi)
# These give the same floats on every machine, by the rules of kernels/common/lanes.h, whose vectors stay inside a file too.
file(GLOB exact_floats denoise/*.cpp noise/*.cpp)
set_source_files_properties(${exact_floats} PROPERTIES COMPILE_FLAGS "-ffp-contract=off -Wno-psabi")
if(NOT SATIN_SANITIZE)
    set_source_files_properties(${pixel_loops} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
endif()

# Everything that needs no OpenCL loader. The window and the command line link only this.
add_library(satin_core STATIC
    ${pixel_loops}
    backend/backend.cpp
    backend/host_effect.cpp
    backend/slices.cpp
    base/disk_cache.cpp
    base/message.cpp
    base/message_bytes.cpp
    base/parallel.cpp
    base/spelling.cpp
    base/system_message.cpp
    base/text.cpp
    builtin/builtin_backend.cpp
    compat/filter/level_interpolation.cpp
    compat/filter/render.cpp
    compat/filter/settings.cpp
    denoise/denoise.cpp
    denoise/denoise_plan.cpp
    devices/advice.cpp
    devices/backend_pool.cpp
    devices/benchmark.cpp
    devices/device_records.cpp
    devices/devices.cpp
    devices/doctor.cpp
    devices/doctor_report.cpp
    devices/driver_entry.cpp
    devices/driver_set.cpp
    devices/fallback_backend.cpp
    devices/guarded_backend.cpp
    devices/hardware.cpp
    devices/kernel_cache.cpp
    devices/persistent_backend.cpp
    devices/team_backend.cpp
    edit/edit.cpp
    edit/face_scale.cpp
    edit/operation.cpp
    hardware/device_traits.cpp
    image/image.cpp
    image/shared_memory.cpp
    image/test_card.cpp
    image/tiling.cpp
    measure/area.cpp
    measure/statistics.cpp
    noise/gain_curve.cpp
    noise/jpeg_noise.cpp
    noise/measure_noise.cpp
    noise/noise_curves.cpp
    noise/noise_profile.cpp
    operation/chain.cpp
    operation/original.cpp
    operation/parameter.cpp
    platform/available_memory.cpp
    platform/child_process.cpp
    platform/console.cpp
    platform/file_descriptor.cpp
    platform/folders.cpp
    platform/input_file.cpp
    platform/interruption.cpp
    platform/machine.cpp
    platform/mapped_file.cpp
    platform/memory_mapping.cpp
    platform/natural_order.cpp
    platform/shared_library.cpp
    platform/socket.cpp
    platform/staged_file.cpp
    platform/system_errors.cpp
    platform/this_process.cpp
    render/render.cpp
    statistics/noise.cpp
    statistics/tally.cpp
    statistics/waveform.cpp
    statistics/weights.cpp
    surface_blur/blur_plan.cpp
    surface_blur/blur_settings.cpp
    surface_blur/builtin/byte_sums.cpp
    surface_blur/byte_plan.cpp
    surface_blur/modes.cpp
    surface_blur/step_scale.cpp
    surface_blur/surface_blur.cpp
    texture/texture_plan.cpp
    worker/channel.cpp
    worker/child_process.cpp
    worker/forwarded_backend.cpp
    worker/messages.cpp
    worker/worker.cpp
)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
    target_sources(satin_core PRIVATE surface_blur/builtin/byte_sums_avx2.cpp)
    set_source_files_properties(surface_blur/builtin/byte_sums_avx2.cpp PROPERTIES COMPILE_FLAGS -mavx2)
endif()
add_library(Satin::Core ALIAS satin_core)
target_include_directories(satin_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                             $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/compat>
                                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/satin>)
target_compile_definitions(satin_core PRIVATE SATIN_CODED_MESSAGES_ONLY SATIN_VERSION="${PROJECT_VERSION}")
set_source_files_properties(worker/worker.cpp PROPERTIES
    COMPILE_DEFINITIONS "SATIN_WORKER_FOLDER=\"${CMAKE_INSTALL_FULL_LIBEXECDIR}/satin\";SATIN_LIBRARY_FOLDER=\"satin-${SATIN_SOVERSION}\"")
target_compile_features(satin_core PUBLIC cxx_std_20)
target_link_libraries(satin_core PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS})

find_package(OpenCL REQUIRED)
add_library(satin_opencl STATIC
    denoise/device_form.cpp
    engine/engine.cpp
    engine/known_answer.cpp
    engine/opencl_backend.cpp
    engine/shaped_backend.cpp
    opencl/api.cpp
    opencl/device_image.cpp
    opencl/device_tally.cpp
    opencl/device_waveform.cpp
    opencl/in_place_transfers.cpp
    opencl/kernel.cpp
    opencl/kernel_tuning.cpp
    opencl/platforms.cpp
    opencl/program_cache.cpp
    opencl/queue.cpp
    opencl/staged_transfers.cpp
    opencl/staging_slot.cpp
    surface_blur/opencl/cpu_blur.cpp
    surface_blur/opencl/device_form.cpp
    surface_blur/opencl/gpu_blur.cpp
    texture/device_texture.cpp
    $<TARGET_OBJECTS:satin_kernels>
)
add_library(Satin::OpenCL ALIAS satin_opencl)
target_compile_definitions(satin_opencl PRIVATE SATIN_CODED_MESSAGES_ONLY)
target_link_libraries(satin_opencl PUBLIC Satin::Core OpenCL::OpenCL)

add_executable(satin-worker worker/main.cpp worker/service.cpp)
target_compile_definitions(satin-worker PRIVATE SATIN_CODED_MESSAGES_ONLY)
target_link_libraries(satin-worker PRIVATE Satin::OpenCL)

# What another program gets from find_package(Satin).
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Satin)
set_target_properties(satin_core PROPERTIES EXPORT_NAME Core)
set_target_properties(satin_opencl PROPERTIES EXPORT_NAME OpenCL)
write_basic_package_version_file(SatinConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS satin_core satin_opencl EXPORT SatinTargets ARCHIVE COMPONENT Development)
install(EXPORT SatinTargets NAMESPACE Satin:: DESTINATION ${package_folder} COMPONENT Development)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/SatinConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SatinConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT Development)

# The public interface. With the released headers, it is all that is installed under a name of its own.
set(public_headers devices.h edit.h error.h image.h opencl.h render.h statistics.h)
configure_file(${PROJECT_SOURCE_DIR}/cmake/InstallHeaders.cmake.in InstallHeaders.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/InstallHeaders.cmake COMPONENT Development)

if(SATIN_SHARED)
    include(${PROJECT_SOURCE_DIR}/cmake/SharedLibrary.cmake)
endif()
