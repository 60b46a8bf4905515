# Settings that every target shares.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library to be built.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Optimising is most of the time that a build takes, so each kind of code gets what pays: see the end of this file.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(SATIN_CCACHE ccache)
if(SATIN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The depend mode saves preprocessing each file twice. The sloppiness is what precompiled headers need.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${SATIN_CCACHE})
endif()

add_compile_definitions(SATIN_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wimplicit-fallthrough
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Woverloaded-virtual>"
                    -Wno-missing-field-initializers)
# Floats are the same on every machine, by the rules of kernels/common/lanes.h. Vector types never cross the boundary of a
# file, so their calling convention is moot.
add_compile_options(-ffp-contract=off -Wno-psabi)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an overlapping copy inside "text" + std::string (GCC bug 105329).
    add_compile_options(-Wno-restrict)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # The pragmas on loops are only hints.
    add_compile_options(-Wno-pass-failed)
endif()

if(WIN32)
    add_link_options(LINKER:--stack,8388608) # As much as a thread has on Linux.
endif()

set(pixel_loop_level -O3)
if(SATIN_SANITIZE)
    set(pixel_loop_level -O1)
    add_compile_options(-fsanitize=${SATIN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
    add_link_options(-fsanitize=${SATIN_SANITIZE})
endif()

# For loops over pixels, which only -O3 turns into vector code. Any further options follow OPTIONS.
function(satin_optimise_fully)
    cmake_parse_arguments(PARSE_ARGV 0 asked "" "" OPTIONS)
    set_source_files_properties(${asked_UNPARSED_ARGUMENTS} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:${pixel_loop_level};${asked_OPTIONS}>")
endfunction()

# For a target of widgets or of argument parsing, which spends its time waiting for people or for the engine.
function(satin_optimise_lightly target)
    if(NOT SATIN_SANITIZE)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()

# Clang's reports of undefined behaviour keep it from inlining, which makes arithmetic several times slower. A trap does not,
# and the address sanitizer still says where it happened.
function(satin_trap_undefined_behaviour target)
    if(SATIN_SANITIZE MATCHES undefined AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        target_compile_options(${target} PRIVATE -fsanitize-trap=undefined -O2)
    endif()
endfunction()

# Precompiles the standard library's usual headers for a target of many units, and any others that are named. That pays only
# in the address sanitizer's build, which Clang compiles with little optimising.
function(satin_precompile target)
    if(SATIN_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <future> <map>
                                  <optional> <set> <span> <thread> <variant> <vector> ${ARGN})
        target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
    endif()
endfunction()

# For a program that people get. On Windows this gives it its manifest, its icon and the name that the Task Manager shows.
function(satin_describe_program target description)
    if(WIN32)
        configure_file(${PROJECT_SOURCE_DIR}/resources/packaging/windows/program.rc.in ${target}.rc @ONLY)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    endif()
endfunction()
