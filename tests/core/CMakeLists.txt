# Two programs: one for the tests that use OpenCL in their own process, and one for the rest.
set(on_a_device blur_test.cpp denoise_kernels_test.cpp heal_kernels_test.cpp kernel_source_test.cpp layers_test.cpp
                oclgrind_test.cpp opencl_test.cpp platforms_test.cpp tally_test.cpp texture_test.cpp variants.cpp)

add_library(satin_test_machine STATIC machine.cpp)
target_link_libraries(satin_test_machine PUBLIC satin_test_support GTest::gmock_main)
add_dependencies(satin_test_machine satin-worker satin_fake_drivers)

add_executable(core_tests)
satin_add_folders(core_tests . EXCEPT ${on_a_device} machine.cpp list_gpu_programs.cpp)
target_link_libraries(core_tests PRIVATE satin_test_machine)
set(with_workers Drivers.*:Workers.*:Forking.*:CodedNotices.*:BackendPool.*)
satin_add_test(NAME core COMMAND core_tests --gtest_filter=-Recovery.*:${with_workers})
satin_add_test(NAME devices COMMAND core_tests --gtest_filter=${with_workers})
satin_add_test(NAME recovery COMMAND core_tests --gtest_filter=Recovery.*)

# Every kernel variant against the reference. SATIN_TEST_DEVICE=gpu runs these on a real GPU.
add_executable(kernel_tests)
satin_add_unit(kernel_tests kernels ${on_a_device})
target_link_libraries(kernel_tests PRIVATE satin_test_machine satin_test_device)
foreach(variants Builtin* CpuPairs CpuDirect CpuLevels CpuByteLevels CpuPortable GpuPairs GpuDirect GpuLevels
                 GpuPairedLevels GpuNarrow)
    string(REPLACE "*" "" name ${variants})
    satin_add_test(NAME kernels-${name} COMMAND kernel_tests --gtest_filter=*/Blur.*/${variants})
endforeach()
satin_add_test(NAME kernels-counting COMMAND kernel_tests --gtest_filter=*/Counting.*)
satin_add_test(NAME opencl COMMAND kernel_tests --gtest_filter=OpenCl*
               ENVIRONMENT "POCL_DEVICES=pthread pthread" POCL_MEMORY_LIMIT=1)
satin_add_test(NAME platforms COMMAND kernel_tests --gtest_filter=Platforms.*)
satin_add_test(NAME layers COMMAND kernel_tests --gtest_filter=Layers*)
satin_add_test(NAME texture COMMAND kernel_tests --gtest_filter=Texture*)
satin_add_test(NAME denoise COMMAND kernel_tests --gtest_filter=*/DenoiseKernels.*:DenoiseInAWorker.*)
satin_add_test(NAME heal COMMAND kernel_tests --gtest_filter=*/HealKernels.*)

# Every variant of every kernel through clang, with warnings as errors. The x86 built-ins need clang 15.
find_program(SATIN_CLANG NAMES clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang-15 clang)
target_compile_definitions(kernel_tests PRIVATE CLANG="${SATIN_CLANG}")
if(SATIN_CLANG AND NOT SATIN_SANITIZE)
    satin_add_test(NAME kernel-sources COMMAND kernel_tests --gtest_filter=KernelSources.*)
else()
    satin_skip_test(kernel-sources "clang, or in a sanitized build" kernel_tests --gtest_filter=KernelSources.*)
endif()

find_program(SATIN_OCLGRIND oclgrind)
if(SATIN_OCLGRIND AND NOT SATIN_SANITIZE)
    # Oclgrind reports what it finds and lets the program go on, so the report itself must fail the test.
    satin_add_test(NAME oclgrind COMMAND ${SATIN_OCLGRIND} --data-races --check-api --local-mem-size 49152
                                         $<TARGET_FILE:kernel_tests> --gtest_filter=*Simulated*)
    set_property(TEST oclgrind APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Invalid |data race|divergence|Oclgrind - |FATAL")
else()
    satin_skip_test(oclgrind "Oclgrind, or in a sanitized build" kernel_tests --gtest_filter=*Simulated*)
endif()

add_executable(list_gpu_programs list_gpu_programs.cpp)
target_link_libraries(list_gpu_programs PRIVATE satin_test_support Satin::OpenCL)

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
