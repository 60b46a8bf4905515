add_library(satin_io INTERFACE)
add_library(Satin::Io ALIAS satin_io)
target_include_directories(satin_io INTERFACE ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(satin_io INTERFACE Satin::Core)
