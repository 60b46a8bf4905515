# GEGL's module with the operations satin:surface-blur and satin:denoise, in gegl/ of the build folder.
pkg_check_modules(Gegl REQUIRED IMPORTED_TARGET gegl-0.4>=0.4.30)
cmake_path(RELATIVE_PATH Gegl_LIBDIR BASE_DIRECTORY ${Gegl_PREFIX} OUTPUT_VARIABLE libraries)
set(SATIN_GEGL_FOLDER ${libraries}/gegl-0.4 CACHE STRING "Where to install the GEGL operations, below the prefix")

add_library(satin_gegl MODULE)
satin_add_folders(satin_gegl .)
set_target_properties(satin_gegl PROPERTIES PREFIX "" OUTPUT_NAME satin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/gegl
                                            CXX_VISIBILITY_PRESET hidden)
target_link_libraries(satin_gegl PRIVATE satin_editing Satin::Shared PkgConfig::Gegl)
# GEGL unloads a module between uses, which would lose the open devices.
target_link_options(satin_gegl PRIVATE LINKER:--as-needed,--exclude-libs,ALL,-z,nodelete,-z,defs)
satin_find_library_from(satin_gegl ${SATIN_GEGL_FOLDER})
install(TARGETS satin_gegl DESTINATION ${SATIN_GEGL_FOLDER} COMPONENT gegl)
