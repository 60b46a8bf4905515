find_package(nlohmann_json REQUIRED)

add_executable(cli_tests apply_test.cpp bad_input_test.cpp batch_test.cpp blur_test.cpp denoise_test.cpp devices_test.cpp help_test.cpp
                         portrait_test.cpp program.cpp stats_test.cpp web_test.cpp)
target_link_libraries(cli_tests PRIVATE satin_file_test_support GTest::gmock_main nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE SATIN_CLI="$<TARGET_FILE:satin-cli>" SATIN_SOURCE="${PROJECT_SOURCE_DIR}")
if(SATIN_SANITIZE)
    target_compile_definitions(cli_tests PRIVATE SATIN_SANITIZED)
endif()
# Optimising the assertions would take longer than running them.
target_compile_options(cli_tests PRIVATE -O0)
add_dependencies(cli_tests satin-cli)
satin_add_test(NAME cli COMMAND cli_tests)
