find_package(GTest REQUIRED)

# Test programs stay out of bin/, which holds what people run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../../bin/satin-worker ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/satin-worker SYMBOLIC)

include(add_test.cmake)

add_subdirectory(support)
if(SATIN_SANITIZE)
    # Optimising sanitized assertions takes far longer than running them. The slow references are in `support`.
    add_compile_options(-O0)
endif()
add_subdirectory(core)
add_subdirectory(bench)
if(SATIN_APP)
    add_subdirectory(io)
    add_subdirectory(cli)
    add_subdirectory(gui)
    add_subdirectory(bench/files)
    add_subdirectory(bench/window)
    add_subdirectory(fuzz)
endif()
add_subdirectory(released)
add_subdirectory(scripts)

# The short set that scripts/sanitize runs. It leaves out the tests that spend their time on arithmetic or on kernels.
if(SATIN_SANITIZE)
    add_custom_target(short_tests)
    function(satin_add_short_test program filter)
        satin_add_test(NAME short.${program} COMMAND ${program} --gtest_filter=${filter})
        add_dependencies(short_tests ${program})
    endfunction()

    satin_add_short_test(core_tests -Noise.TheSuggested*:Render.GivesTheSameInRectangles*:Denoise.Matches*:Denoise.RemovesMost*)
    satin_add_short_test(layer_tests -Layers.MatchTheReferenceWith*:*DenoiseKernels*)
    satin_add_short_test(device_tests *)
    if(SATIN_APP AND SATIN_SANITIZE STREQUAL "thread")
        satin_add_short_test(io_tests Batch*:Export*)
    endif()
endif()
