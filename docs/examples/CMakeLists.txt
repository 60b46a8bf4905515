cmake_minimum_required(VERSION 3.25)
project(SatinExamples CXX)

find_package(Satin 0.1 REQUIRED)

add_executable(own_pixels own_pixels.cpp)
add_executable(own_queue own_queue.cpp)
if(TARGET Satin::Shared)
    target_link_libraries(own_pixels PRIVATE Satin::Shared)
    target_link_libraries(own_queue PRIVATE Satin::Shared)
else()
    target_link_libraries(own_pixels PRIVATE Satin::Core)
    target_link_libraries(own_queue PRIVATE Satin::OpenCL)
endif()
