# libsatin.so: the objects of both static libraries. It has a copy of the worker in a folder beside it, so that the two
# are always of one release, whatever programs are installed.

add_library(satin_shared SHARED $<TARGET_OBJECTS:satin_core> $<TARGET_OBJECTS:satin_opencl> $<TARGET_OBJECTS:satin_kernels>)
add_library(Satin::Shared ALIAS satin_shared)
set(symbols ${PROJECT_SOURCE_DIR}/cmake/libsatin.map)
set_target_properties(satin_shared PROPERTIES
    OUTPUT_NAME satin EXPORT_NAME Shared VERSION ${PROJECT_VERSION} SOVERSION ${SATIN_SOVERSION} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${symbols})
target_link_libraries(satin_shared PUBLIC satin_headers OpenCL::OpenCL PRIVATE ${CMAKE_DL_LIBS})
# It is never unloaded, since a thread that frees a picture's pages may outlive the last call.
target_link_options(satin_shared PRIVATE LINKER:--version-script=${symbols},-Bsymbolic-functions,-z,nodelete,-z,defs)

set(worker_folder satin-${SATIN_SOVERSION})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${worker_folder})
file(CREATE_LINK ../../bin/satin-worker ${PROJECT_BINARY_DIR}/lib/${worker_folder}/satin-worker SYMBOLIC)
add_dependencies(satin_shared satin-worker)

install(TARGETS satin-worker RUNTIME DESTINATION ${CMAKE_INSTALL_LIBDIR}/${worker_folder} COMPONENT library)
install(TARGETS satin_shared EXPORT SatinSharedTargets LIBRARY COMPONENT library NAMELINK_COMPONENT SharedDevelopment)
install(EXPORT SatinSharedTargets NAMESPACE Satin:: DESTINATION ${package_folder} COMPONENT SharedDevelopment)

# For a target that is installed in `folder`, below the prefix: it then finds the library under any prefix.
function(satin_find_library_from target folder)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE way)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${way})
endfunction()
