add_executable(result_hashes result_hashes.cpp)
target_link_libraries(result_hashes PRIVATE satin_test_support)
add_dependencies(result_hashes satin-worker)
if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

# The rest is what scripts/test-port runs under Wine or qemu: the engine's tests that ask nothing of Linux.
set(portable denoise device_health edit heal learned level_scale noise pool render settings statistics team uneven_noise)
list(TRANSFORM portable REPLACE "(.+)" "../core/\\1_test.cpp")
add_executable(port_tests)
target_compile_options(port_tests PRIVATE -O0)
satin_add_unit(port_tests portable ${portable})
target_link_libraries(port_tests PRIVATE satin_test_support GTest::gmock_main)

if(WIN32)
    target_sources(port_tests PRIVATE windows_test.cpp)
    satin_describe_program(port_tests "Satin's tests")

    # A worker with a fake loader beside it.
    file(STRINGS ${OpenCL_INCLUDE_DIR}/CL/cl.h exports REGEX "^cl[A-Z][A-Za-z0-9]+\\(")
    list(TRANSFORM exports REPLACE "\\(.*" "=failAsAsked")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT fake_loader.def CONTENT "EXPORTS\n${exports}\n")
    add_library(fake_loader MODULE fake_loader.cpp ${CMAKE_CURRENT_BINARY_DIR}/fake_loader.def)
    set(fake ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fake)
    set_target_properties(fake_loader PROPERTIES PREFIX "" OUTPUT_NAME OpenCL LIBRARY_OUTPUT_DIRECTORY ${fake})
    foreach(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${fake})
        add_custom_command(OUTPUT ${folder}/satin-worker.exe DEPENDS satin-worker
                           COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:satin-worker> ${folder}/satin-worker.exe)
        target_sources(port_tests PRIVATE ${folder}/satin-worker.exe)
    endforeach()
endif()
