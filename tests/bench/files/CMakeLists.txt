add_executable(bench-files bench_files.cpp peak_memory.cpp)
target_link_libraries(bench-files PRIVATE satin_file_test_support)
target_include_directories(bench-files PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
add_dependencies(bench-files satin-cli)

add_executable(bench_skin bench_skin.cpp)
target_link_libraries(bench_skin PRIVATE satin_files)
