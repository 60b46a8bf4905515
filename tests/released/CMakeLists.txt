# What release 22e371c does, which every later one must do too. Each test here also passes against a build of that
# commit, and its expected values come from there: when one fails, change the product and not the test.

satin_add_test(NAME released.command-line
               COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line/replay.py $<TARGET_FILE_DIR:satin-cli>)

find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)
add_library(released_settings_test MODULE window/settings_test.cpp)
target_link_libraries(released_settings_test PRIVATE Qt6::Test Qt6::Widgets)
set_target_properties(released_settings_test PROPERTIES
    AUTOMOC ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins/generic)
satin_add_test(NAME released.window
               COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/check $<TARGET_FILE:satin> ${CMAKE_CURRENT_BINARY_DIR}/plugins)
