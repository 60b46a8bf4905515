find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Drawing REQUIRED IMPORTED_TARGET pangocairo)

add_executable(satin-cli
    arguments.cpp
    compare_command.cpp
    device_commands.cpp
    device_opening.cpp
    edit_options.cpp
    export_command.cpp
    histogram_plot.cpp
    json_lines.cpp
    main.cpp
    options.cpp
    plain_text.cpp
    presets_command.cpp
    stats_command.cpp
    stats_table.cpp
    terminal.cpp
)
target_link_libraries(satin-cli PRIVATE Satin::Io CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Drawing)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS SATIN_VERSION="${PROJECT_VERSION}")
add_dependencies(satin-cli satin-worker)
