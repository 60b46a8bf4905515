# Another project, written for release 22e371c, that finds today's Satin in an installed prefix. `check` builds it.
cmake_minimum_required(VERSION 3.25)
project(ReleasedSatinUser CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wno-psabi)

find_package(Satin 0.1 REQUIRED)
find_package(GTest REQUIRED)
enable_testing()
include(../../add_test.cmake)

# Each header compiles alone, with one include path and no other settings, and still brings in every name that it did.
function(released_header path)
    cmake_parse_arguments(PARSE_ARGV 1 header "" "NAMESPACE" "INCLUDES;TYPES;NAMES;SYSTEM;MACROS")
    if(NOT EXISTS ${SATIN_HEADERS}/${path})
        message(SEND_ERROR "The released header ${path} is not installed")
    endif()
    list(TRANSFORM header_TYPES REPLACE ".+" "static_assert(sizeof(${header_NAMESPACE}::\\0) > 0)")
    list(TRANSFORM header_NAMES PREPEND "using ${header_NAMESPACE}::")
    list(TRANSFORM header_SYSTEM PREPEND "using ")
    list(TRANSFORM header_MACROS REPLACE ".+" "#ifndef \\0\n#error \\0 is gone\n#endif\n")
    set(checks ${header_TYPES} ${header_NAMES} ${header_SYSTEM} ${header_MACROS})
    foreach(included IN LISTS header_INCLUDES)
        list(APPEND checks ${checks_${included}})
    endforeach()
    list(REMOVE_DUPLICATES checks)
    set(checks_${path} ${checks} PARENT_SCOPE)

    list(JOIN checks ";\n" text)
    set(source ${PROJECT_BINARY_DIR}/alone/${path}.cpp)
    file(GENERATE OUTPUT ${source} CONTENT "#include <${path}>\nnamespace user {\n${text};\n}\n")
    target_sources(headers_alone PRIVATE ${source})
endfunction()

add_library(headers_alone OBJECT)
target_include_directories(headers_alone PRIVATE ${SATIN_HEADERS})
include(headers.cmake)

# A use of all that the headers declare.
file(GLOB uses CONFIGURE_DEPENDS *_test.cpp)
add_executable(header_tests ${uses})
target_link_libraries(header_tests PRIVATE Satin::OpenCL GTest::gtest_main)
satin_add_test(NAME headers COMMAND header_tests)

# The release's own examples and tests, byte for byte. The archive is the output of
#   git archive 22e371c docs/examples tests/core tests/support | xz -9
set(released ${PROJECT_BINARY_DIR}/22e371c)
file(ARCHIVE_EXTRACT INPUT ${PROJECT_SOURCE_DIR}/sources-22e371c.tar.xz DESTINATION ${released})

add_subdirectory(${released}/docs/examples examples)
foreach(example own_pixels own_queue)
    satin_add_test(NAME ${example} COMMAND ${example})
    set_tests_properties(${example} PROPERTIES PASS_REGULAR_EXPRESSION "^101 101 200 200 on .+, mean 150.5\n$")
endforeach()

add_subdirectory(${released}/tests/support support)
target_include_directories(satin_test_support PUBLIC ${released}/tests)
target_compile_options(satin_test_support PRIVATE -O2) # The plain reference is slow.

file(GLOB core_tests ${released}/tests/core/*.cpp)
add_executable(core_tests ${core_tests})
target_link_libraries(core_tests PRIVATE satin_test_device GTest::gmock_main)
target_compile_definitions(core_tests PRIVATE FAKE_DRIVER_FOLDER="$<TARGET_FILE_DIR:fakeAborts>")
add_dependencies(core_tests satin_fake_drivers)

# The noise estimate, the threshold that follows from it and the linear mean are not promised to stay as they were.
set(unpromised Noise.* Statistics.TheLinearMeanUndoesTheSrgbCurve)
list(JOIN unpromised : unpromised)
satin_add_test(NAME core COMMAND core_tests --gtest_filter=-Every/*:OpenCl*:${unpromised})

# Building kernels is slow, and today's tests of core do it for every case, also under Oclgrind. So here the built-in
# engine gets every case, each kernel variant gets a few, and the test that builds every program is left out.
satin_add_test(NAME opencl COMMAND core_tests --gtest_filter=OpenCl*-*.AfterPreparingNoSettingBuildsAKernel
               ENVIRONMENT "POCL_DEVICES=pthread pthread" POCL_MEMORY_LIMIT=1)
satin_add_test(NAME builtin COMMAND core_tests --gtest_filter=*/Builtin*)
satin_add_test(NAME kernels COMMAND core_tests
               --gtest_filter=Every/Blur.RoundsTies*:Every/Blur.KeepsItsBound*:Every/Counting.CountsRegions*-*/Builtin*)
