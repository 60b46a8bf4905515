# What release 22e371c does, which every later one must do too. Each test here also passes against a build of that
# commit, and its expected values come from there: when one fails, change the product and not the test.

# Another project cannot link a sanitized library without knowing of it.
if(NOT SATIN_SANITIZE)
    satin_add_test(NAME released.library
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library/check ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/library)
    set_tests_properties(released.library PROPERTIES PROCESSORS 2)
endif()

# Never built here: it tells clang-tidy how to read the files that library/check builds.
file(GLOB uses CONFIGURE_DEPENDS library/*_test.cpp)
add_library(released_header_uses OBJECT EXCLUDE_FROM_ALL ${uses})
target_include_directories(released_header_uses PRIVATE ${PROJECT_SOURCE_DIR}/core/compat)
target_link_libraries(released_header_uses PRIVATE Satin::OpenCL GTest::gtest)
target_compile_options(released_header_uses PRIVATE -Wno-psabi)

if(SATIN_APP)
    satin_add_test(NAME released.command-line
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line/replay.py $<TARGET_FILE_DIR:satin-cli>)

    find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)
    add_library(released_settings_test MODULE window/settings_test.cpp)
    target_link_libraries(released_settings_test PRIVATE Qt6::Test Qt6::Widgets)
    set_target_properties(released_settings_test PROPERTIES
        AUTOMOC ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins/generic)
    satin_add_test(NAME released.window
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/check $<TARGET_FILE:satin> ${CMAKE_CURRENT_BINARY_DIR}/plugins)
endif()
