add_subdirectory(skin)
add_subdirectory(io)
add_subdirectory(cli)
add_subdirectory(gui)
if(SATIN_SHARED)
    add_subdirectory(python)
    add_subdirectory(gegl)
endif()

if(SATIN_SANITIZE STREQUAL "thread")
    # As an object, because nothing in a program refers to it and the linker would leave it in an archive.
    add_library(satin_thread_sanitizer OBJECT ${PROJECT_SOURCE_DIR}/core/platform/thread_sanitizer.cpp)
    target_link_libraries(satin_io INTERFACE $<TARGET_OBJECTS:satin_thread_sanitizer>)
endif()
