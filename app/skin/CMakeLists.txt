include(${PROJECT_SOURCE_DIR}/cmake/FaceModels.cmake)
satin_write_face_models(${CMAKE_CURRENT_BINARY_DIR}/models.cpp)
find_path(SATIN_FLATBUFFERS flatbuffers/flatbuffers.h REQUIRED)

add_library(satin_skin STATIC
    face_detector.cpp
    face_mesh.cpp
    face_regions.cpp
    find_skin.cpp
    network/network.cpp
    network/operators.cpp
    patch.cpp
    plane.cpp
    skin_colour.cpp
    skin_map.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/models.cpp
)
add_library(Satin::Skin ALIAS satin_skin)
target_include_directories(satin_skin PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_include_directories(satin_skin SYSTEM PRIVATE ${SATIN_FLATBUFFERS})
target_compile_definitions(satin_skin PRIVATE SATIN_CODED_MESSAGES_ONLY)
target_compile_options(satin_skin PRIVATE -Wno-overlength-strings -Wno-psabi $<$<CONFIG:Release>:-O3>)
target_link_libraries(satin_skin PUBLIC Satin::Core)
