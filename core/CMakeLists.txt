find_package(Threads REQUIRED)

add_library(satin_core STATIC
    backend/backend.cpp
    base/parallel.cpp
    base/text.cpp
    filter/blur_settings.cpp
    filter/settings.cpp
    image/image.cpp
    image/shared_memory.cpp
    image/view.cpp
    statistics/tally.cpp
    statistics/weights.cpp
)
add_library(Satin::Core ALIAS satin_core)
target_include_directories(satin_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(satin_core PUBLIC cxx_std_20)
target_link_libraries(satin_core PUBLIC Threads::Threads)
