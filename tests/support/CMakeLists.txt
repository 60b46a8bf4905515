add_library(satin_test_support STATIC)
satin_add_folders(satin_test_support . EXCEPT fake_driver.cpp test_device.cpp)
target_include_directories(satin_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(satin_test_support PUBLIC Satin::Core)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(satin_test_device STATIC test_device.cpp)
target_link_libraries(satin_test_device PUBLIC satin_test_support Satin::OpenCL)

add_custom_target(satin_fake_drivers)
foreach(fault Aborts Hangs NoDevices FailsToCompile CompilerCrashes CompilesSlowly WrongPixels)
    add_library(fake${fault} MODULE fake_driver.cpp)
    target_compile_definitions(fake${fault} PRIVATE FAULT=${fault} FAULT_NAME="${fault}")
    target_compile_options(fake${fault} PRIVATE -O0)
    add_dependencies(satin_fake_drivers fake${fault})
    if(NOT fault STREQUAL Aborts)
        set_target_properties(fake${fault} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # One pass of clang-tidy is enough.
    endif()
endforeach()
