find_package(PkgConfig REQUIRED)
pkg_check_modules(Lcms REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(TestCodecs REQUIRED IMPORTED_TARGET libheif libjxl)

# What the tests of files, the tests of the command line and the benchmarks of both share.
add_library(satin_file_test_support STATIC)
satin_add_folders(satin_file_test_support support)
target_link_libraries(satin_file_test_support PUBLIC satin_files satin_test_support PRIVATE PkgConfig::Lcms GTest::gtest)

add_executable(app_tests)
satin_add_folders(app_tests .)
target_link_libraries(app_tests PRIVATE satin_file_test_support GTest::gmock_main PkgConfig::TestCodecs)
satin_add_test(NAME app COMMAND app_tests --gtest_filter=-SampleFiles.*:FindSkin.*)
satin_add_test(NAME skin COMMAND app_tests --gtest_filter=FindSkin.*)
satin_add_test(NAME sample-files COMMAND app_tests --gtest_filter=SampleFiles.*)
set_tests_properties(sample-files PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
