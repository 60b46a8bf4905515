# The package `satin`, which is put together in python/ of the build folder.

# Unless another is named: the system's Python, for which its packages of NumPy and pybind11 are made.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
set(SATIN_PYTHON_FOLDER lib/python3/dist-packages CACHE STRING "Where to install the Python package, below the prefix")
set(SATIN_PYTHON_VERSION ${Python_VERSION_MAJOR}.${Python_VERSION_MINOR} CACHE INTERNAL "")
set(built ${PROJECT_BINARY_DIR}/python/satin)
set(installed ${SATIN_PYTHON_FOLDER}/satin)

Python_add_library(satin_python MODULE WITH_SOABI)
satin_add_folders(satin_python . EXCEPT read_mask.cpp)
set_target_properties(satin_python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${built}
                                              CXX_VISIBILITY_PRESET hidden)
target_link_libraries(satin_python PRIVATE satin_editing pybind11::headers nlohmann_json::nlohmann_json)
target_link_options(satin_python PRIVATE LINKER:--as-needed,--exclude-libs,ALL)
if(SKBUILD)
    # pip's package holds the whole engine, with its worker where the engine looks first.
    target_link_libraries(satin_python PRIVATE Satin::OpenCL)
    install(TARGETS satin-worker satin-unpack DESTINATION ${installed}/satin-${SATIN_SOVERSION} COMPONENT python)
else()
    target_link_libraries(satin_python PRIVATE Satin::Shared)
    satin_find_library_from(satin_python ${installed})
endif()
if(SATIN_SELF_CONTAINED)
    target_link_options(satin_python PRIVATE -static-libstdc++)
endif()

add_executable(satin-read-mask read_mask.cpp)
set_target_properties(satin-read-mask PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${built})
target_link_libraries(satin-read-mask PRIVATE satin_files)

file(GLOB scripts CONFIGURE_DEPENDS satin/*.py satin/*.pyi satin/py.typed)
foreach(script IN LISTS scripts)
    cmake_path(GET script FILENAME name)
    configure_file(${script} ${built}/${name} COPYONLY)
endforeach()

install(TARGETS satin_python satin-read-mask DESTINATION ${installed} COMPONENT python)
install(FILES ${scripts} DESTINATION ${installed} COMPONENT python)
