find_package(PkgConfig REQUIRED)
pkg_check_modules(Lcms REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(TestCodecs REQUIRED IMPORTED_TARGET libheif libjxl)

# What the tests of files, the tests of the command line and the benchmarks of both share.
add_library(satin_file_test_support STATIC support/bad_files.cpp support/peers.cpp support/process.cpp)
target_link_libraries(satin_file_test_support PUBLIC Satin::Io satin_test_support PRIVATE PkgConfig::Lcms GTest::gtest)
target_compile_definitions(satin_file_test_support INTERFACE SATIN_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_executable(io_tests
    batch_plan_test.cpp
    batch_test.cpp
    export_test.cpp
    library_quirks_test.cpp
    limits_test.cpp
    memory_budget_test.cpp
    metadata_test.cpp
    presets_test.cpp
    reading_test.cpp
    recipe_test.cpp
    refusal_test.cpp
    sample_files_test.cpp
    sidecar_test.cpp
    writing_test.cpp
)
target_link_libraries(io_tests PRIVATE satin_file_test_support GTest::gmock_main PkgConfig::TestCodecs)
# Optimising the assertions would take longer than running them.
target_compile_options(io_tests PRIVATE -O0)
satin_add_test(NAME io COMMAND io_tests --gtest_filter=-SampleFiles.*)
satin_add_test(NAME io-sample-files COMMAND io_tests --gtest_filter=SampleFiles.*)
set_tests_properties(io-sample-files PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
