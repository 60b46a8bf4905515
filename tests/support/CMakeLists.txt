add_library(satin_test_support STATIC reference.cpp test_images.cpp temporary_folder.cpp)
target_include_directories(satin_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(satin_test_support PUBLIC Satin::Core)

add_library(satin_test_device STATIC test_device.cpp)
target_link_libraries(satin_test_device PUBLIC satin_test_support Satin::OpenCL)
