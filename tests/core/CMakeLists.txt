add_library(satin_test_variants STATIC variants.cpp)
target_link_libraries(satin_test_variants PUBLIC satin_test_device GTest::gmock_main)

# Every kernel variant against the reference. SATIN_TEST_DEVICE=gpu runs these on a real GPU.
add_executable(kernel_tests blur_test.cpp opencl_test.cpp tally_test.cpp)
target_link_libraries(kernel_tests PRIVATE satin_test_variants)
foreach(variants Builtin* Cpu CpuPairs CpuDirect CpuLevels CpuByteLevels CpuPortable Gpu GpuPairs GpuDirect GpuLevels
                 GpuPairedLevels GpuNarrow)
    string(REPLACE "*" "" name ${variants})
    satin_add_test(NAME kernels-${name} COMMAND kernel_tests --gtest_filter=*/${variants})
endforeach()
satin_add_test(NAME kernels-plain-bytes COMMAND kernel_tests --gtest_filter=BuiltinBytes*)
satin_add_test(NAME opencl COMMAND kernel_tests --gtest_filter=OpenCl*
               ENVIRONMENT "POCL_DEVICES=pthread pthread" POCL_MEMORY_LIMIT=1)

add_executable(platform_tests platforms_test.cpp)
target_link_libraries(platform_tests PRIVATE satin_test_device GTest::gmock_main)
target_compile_definitions(platform_tests PRIVATE FAKE_DRIVER_FOLDER="$<TARGET_FILE_DIR:fakeAborts>")
add_dependencies(platform_tests satin_fake_drivers)
satin_add_test(NAME platforms COMMAND platform_tests)

# Every variant of every kernel through clang, with warnings as errors. The x86 built-ins need clang 15.
add_executable(kernel_source_tests kernel_source_test.cpp)
target_link_libraries(kernel_source_tests PRIVATE satin_test_device GTest::gmock_main)
find_program(SATIN_CLANG NAMES clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang-15 clang)
target_compile_definitions(kernel_source_tests PRIVATE CLANG="${SATIN_CLANG}" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
if(SATIN_CLANG AND NOT SATIN_SANITIZE)
    satin_add_test(NAME kernel-sources COMMAND kernel_source_tests)
else()
    satin_skip_test(kernel-sources "clang, or in a sanitized build")
endif()

add_executable(list_gpu_programs list_gpu_programs.cpp)
target_link_libraries(list_gpu_programs PRIVATE satin_test_support Satin::OpenCL)

add_executable(oclgrind_tests oclgrind_test.cpp)
target_link_libraries(oclgrind_tests PRIVATE satin_test_variants)
find_program(SATIN_OCLGRIND oclgrind)
if(SATIN_OCLGRIND AND NOT SATIN_SANITIZE)
    # Oclgrind reports what it finds and lets the program go on, so the report itself must fail the test.
    satin_add_test(NAME oclgrind COMMAND ${SATIN_OCLGRIND} --data-races --check-api $<TARGET_FILE:oclgrind_tests>)
    set_property(TEST oclgrind APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Invalid |data race|divergence|Oclgrind - |FATAL")
else()
    satin_skip_test(oclgrind "Oclgrind, or in a sanitized build")
endif()

add_executable(core_tests denoise_test.cpp edit_test.cpp level_scale_test.cpp noise_test.cpp render_test.cpp
                          settings_test.cpp statistics_test.cpp)
target_link_libraries(core_tests PRIVATE satin_test_support GTest::gmock_main)
satin_add_test(NAME core COMMAND core_tests)

add_executable(device_tests doctor_test.cpp drivers_test.cpp fork_test.cpp machine.cpp message_test.cpp
                            pool_test.cpp recovery_test.cpp team_test.cpp worker_test.cpp)
target_link_libraries(device_tests PRIVATE satin_test_support GTest::gmock_main)
target_compile_definitions(device_tests PRIVATE FAKE_DRIVER_FOLDER="$<TARGET_FILE_DIR:fakeAborts>")
add_dependencies(device_tests satin-worker satin_fake_drivers)
satin_add_test(NAME devices COMMAND device_tests --gtest_filter=-Recovery.*)
satin_add_test(NAME recovery COMMAND device_tests --gtest_filter=Recovery.*)
satin_add_test(NAME message-scan
               COMMAND ${CMAKE_COMMAND} -DSCANNER=${PROJECT_SOURCE_DIR}/cmake/ScanMessages.cmake
                       -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/message-scan
                       -P ${CMAKE_CURRENT_SOURCE_DIR}/scan_messages_test.cmake)

add_executable(layer_tests denoise_kernels_test.cpp layers_test.cpp machine.cpp texture_test.cpp)
target_link_libraries(layer_tests PRIVATE satin_test_variants)
target_compile_definitions(layer_tests PRIVATE FAKE_DRIVER_FOLDER="$<TARGET_FILE_DIR:fakeAborts>")
add_dependencies(layer_tests satin-worker)
satin_add_test(NAME layers COMMAND layer_tests --gtest_filter=Layers*)
satin_add_test(NAME texture COMMAND layer_tests --gtest_filter=Texture*)
satin_add_test(NAME denoise COMMAND layer_tests --gtest_filter=*Denoise*)

# The programs that docs/library.md shows.
add_executable(own_pixels ${PROJECT_SOURCE_DIR}/docs/examples/own_pixels.cpp)
target_link_libraries(own_pixels PRIVATE Satin::Core)
add_executable(own_queue ${PROJECT_SOURCE_DIR}/docs/examples/own_queue.cpp)
target_link_libraries(own_queue PRIVATE Satin::OpenCL)
satin_add_test(NAME example COMMAND own_queue)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "^101 101 200 200 on .+, mean 150.5\n$")

if(NOT SATIN_SANITIZE)
    satin_add_test(NAME installed-library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_installed_library.sh
                   ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/docs/examples
                   ENVIRONMENT SATIN_WORKER=$<TARGET_FILE:satin-worker>)
endif()
if(SATIN_SHARED)
    # It is not told where the worker is.
    satin_add_test(NAME installed-shared-library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_installed_library.sh
                   ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/docs/examples shared)
endif()
