find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

add_executable(bench_window bench_window.cpp timed_application.cpp)
target_link_libraries(bench_window PRIVATE Satin::Gui Qt6::Test)
add_dependencies(bench_window satin)
