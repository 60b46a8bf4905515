find_package(GTest REQUIRED)

# Test programs stay out of bin/, which holds what people run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../../bin/satin-worker ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/satin-worker SYMBOLIC)

include(add_test.cmake)

add_subdirectory(support)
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
