# scripts/fuzz builds and runs these with Clang. Every other build only compiles them, so that they keep up.
option(SATIN_FUZZ "Link the fuzz targets with libFuzzer" OFF)

foreach(name bitmaps option_values recipe sidecar worker_messages)
    if(SATIN_FUZZ)
        add_executable(fuzz_${name} ${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${name}.cpp)
    endif()
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${name} PRIVATE satin_files)
endforeach()
