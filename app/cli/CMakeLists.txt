find_package(CLI11 REQUIRED)
pkg_check_modules(Drawing REQUIRED IMPORTED_TARGET pangocairo)

add_executable(satin-cli)
satin_add_folders(satin-cli .)
satin_optimise_lightly(satin-cli)
target_link_libraries(satin-cli PRIVATE satin_files CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Drawing)
add_dependencies(satin-cli satin-worker)
satin_describe_program(satin-cli "Satin's command line")
if(MINGW)
    # Windows's shells leave it to the program to expand *.jpg.
    target_link_libraries(satin-cli PRIVATE -l:CRT_glob.o)
endif()
