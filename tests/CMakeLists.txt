find_package(GTest REQUIRED)

# Test programs stay out of bin/, which holds what people run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../../bin/satin-worker ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/satin-worker SYMBOLIC)

# Registers a test that keeps its caches and settings inside the build folder.
#   satin_add_test(NAME name COMMAND program arguments... [ENVIRONMENT NAME=value...])
function(satin_add_test)
    cmake_parse_arguments(PARSE_ARGV 0 test "" "NAME" "COMMAND;ENVIRONMENT")
    add_test(NAME ${test_NAME} COMMAND ${test_COMMAND})
    set(home ${PROJECT_BINARY_DIR}/tests/home)
    set(environment XDG_CACHE_HOME=${home}/cache XDG_CONFIG_HOME=${home}/config XDG_DATA_HOME=${home}/data
                    LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/foreign_leaks.txt
                    ${test_ENVIRONMENT})
    set_tests_properties(${test_NAME} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200)
endfunction()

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
