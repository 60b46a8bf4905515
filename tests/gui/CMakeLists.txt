find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)
set(CMAKE_AUTOMOC ON)

add_library(satin_gui_driver STATIC driver.cpp)
target_link_libraries(satin_gui_driver PUBLIC Satin::Gui satin_test_support Qt6::Test)
target_compile_definitions(satin_gui_driver PRIVATE SATIN_CLI="$<TARGET_FILE:satin-cli>")
add_dependencies(satin_gui_driver satin satin-cli)

set(offscreen QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8 LANGUAGE=)
if(SATIN_SANITIZE STREQUAL "thread")
    # Through GLib's event loop, the wrapped mutexes would order more than Satin itself does.
    list(APPEND offscreen QT_NO_GLIB=1)
endif()
add_custom_target(satin_gui_tests)
foreach(name IN ITEMS values layer_preview canvas opening tuning exporting export_all figures retouching layers layer_masks
                     denoise masking portrait messages shoot small_screen sources)
    add_executable(gui_${name}_test ${name}_test.cpp)
    target_link_libraries(gui_${name}_test PRIVATE satin_gui_driver)
    add_dependencies(satin_gui_tests gui_${name}_test)
    satin_add_test(NAME gui.${name} COMMAND gui_${name}_test ENVIRONMENT ${offscreen})
endforeach()
target_compile_definitions(gui_values_test PRIVATE SATIN_WINDOW="$<TARGET_FILE:satin>"
                                                   SATIN_SOURCES="${PROJECT_SOURCE_DIR}")
target_compile_definitions(gui_messages_test PRIVATE FAKE_DRIVER_FOLDER="$<TARGET_FILE_DIR:fakeAborts>")
add_dependencies(gui_messages_test satin_fake_drivers)
foreach(scale IN ITEMS 1.25 1.5)
    satin_add_test(NAME gui.canvas.scale${scale} COMMAND gui_canvas_test
                   ENVIRONMENT ${offscreen} QT_SCALE_FACTOR=${scale})
endforeach()
