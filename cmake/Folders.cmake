# Most of a C++ file's time goes into the headers and templates that its neighbours use too. So each folder is compiled
# as one unit, and the names that its files keep to themselves must differ. A file with options of its own stays apart.
option(SATIN_UNITY "Compile each folder as one unit" ON)

# satin_add_folders(TARGET FOLDER... [EXCEPT FILE...]) gives the target every .cpp file in those folders.
function(satin_add_folders target)
    cmake_parse_arguments(PARSE_ARGV 1 asked "" "" EXCEPT)
    foreach(folder IN LISTS asked_UNPARSED_ARGUMENTS)
        file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
        list(REMOVE_ITEM sources ${asked_EXCEPT})
        satin_add_unit(${target} ${folder} ${sources})
    endforeach()
endfunction()

# satin_add_unit(TARGET NAME FILE...) is for files that belong together without being a whole folder.
function(satin_add_unit target name)
    string(MAKE_C_IDENTIFIER ${name} unit)
    target_sources(${target} PRIVATE ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${unit})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SATIN_UNITY} UNITY_BUILD_MODE GROUP
                          UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()
