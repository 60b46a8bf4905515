set(SATIN_TEST_KERNEL_CACHE ${PROJECT_BINARY_DIR}/tests/home/cache/pocl/kcache CACHE PATH
    "Where PoCL keeps the tests' kernels. Its compiler is not under test, so builds can share one folder.")

# Registers a test that keeps its caches and settings inside the build folder.
#   satin_add_test(NAME name COMMAND program arguments... [ENVIRONMENT NAME=value...])
#
# GoogleTest counts a filter that matches nothing as a success, so its report of that fails the test. To add another
# such pattern, use set_property(TEST name APPEND PROPERTY FAIL_REGULAR_EXPRESSION pattern).
function(satin_add_test)
    cmake_parse_arguments(PARSE_ARGV 0 test "" "NAME" "COMMAND;ENVIRONMENT")
    add_test(NAME ${test_NAME} COMMAND ${test_COMMAND})
    set(home ${PROJECT_BINARY_DIR}/tests/home)
    set(environment XDG_CACHE_HOME=${home}/cache XDG_CONFIG_HOME=${home}/config XDG_DATA_HOME=${home}/data
                    POCL_CACHE_DIR=${SATIN_TEST_KERNEL_CACHE} ASAN_OPTIONS=handle_sigill=1
                    LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/foreign_leaks.txt
                    ${test_ENVIRONMENT})
    if(SATIN_SANITIZE)
        # Intel's driver loads a library in a way that the sanitizers forbid.
        list(PREPEND environment OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd)
    endif()
    set_tests_properties(${test_NAME} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200
                                                 FAIL_REGULAR_EXPRESSION "Running 0 tests from")
endfunction()

# Registers a test that ctest lists as skipped, because `tool` is not installed. It names the program and the filter that
# it would have run, so that scripts/check-filters counts those tests as seen to.
function(satin_skip_test name tool program filter)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped, for lack of ${tool}:" $<TARGET_FILE:${program}> ${filter})
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()
