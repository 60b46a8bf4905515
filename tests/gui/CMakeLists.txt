find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

add_executable(window_tests)
satin_add_folders(window_tests .)
set_target_properties(window_tests PROPERTIES AUTOMOC ON)
target_link_libraries(window_tests PRIVATE satin_gui satin_test_support Qt6::Test)
add_dependencies(window_tests satin satin-cli satin_fake_drivers)

set(offscreen QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8 LANGUAGE=)
if(SATIN_SANITIZE STREQUAL "thread")
    # Through GLib's event loop, the wrapped mutexes would order more than Satin itself does.
    list(APPEND offscreen QT_NO_GLIB=1)
endif()
# Each NAME_test.cpp holds the suite NAME, which gets a process of its own.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM suites REPLACE _test.cpp "")
foreach(name IN LISTS suites)
    satin_add_test(NAME gui.${name} COMMAND window_tests ${name} ENVIRONMENT ${offscreen})
endforeach()
foreach(scale IN ITEMS 1.25 1.5)
    satin_add_test(NAME gui.canvas.scale${scale} COMMAND window_tests canvas ENVIRONMENT ${offscreen} QT_SCALE_FACTOR=${scale})
endforeach()
