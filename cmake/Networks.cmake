# Gives a target the bytes of a trained network, for core/network/network.h.
function(satin_embed_network target name)
    set(network ${PROJECT_SOURCE_DIR}/resources/networks/${name}.net)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_network_file.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${network})
    if(${network} IS_NEWER_THAN ${output})
        file(READ ${network} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
        file(WRITE ${output} "#include \"network/network.h\"

std::string_view satin::network::${name}NetworkFile()
{
    static const char bytes[] = \"${bytes}\";
    return {bytes, sizeof bytes - 1};
}
")
    endif()
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_PRECOMPILE_HEADERS ON)
endfunction()
