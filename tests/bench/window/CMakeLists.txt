find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

add_library(satin_timed_application STATIC timed_application.cpp)
target_link_libraries(satin_timed_application PUBLIC satin_gui Qt6::Test)
foreach(name IN ITEMS window shoot)
    add_executable(bench_${name} bench_${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE satin_timed_application)
    add_dependencies(bench_${name} satin)
endforeach()
