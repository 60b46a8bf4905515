# Installs the programs with what a desktop needs, and makes the Debian packages:
#   cmake --install build --component programs
#   cpack --config build/CPackConfig.cmake -G DEB -B build
# With SATIN_SHARED there are also packages of the library, its headers, the Python module and the GEGL operations.

# The default is no real address. To publish a package, configure with -DSATIN_PACKAGE_CONTACT="Name <address>".
set(SATIN_PACKAGE_CONTACT "Satin maintainers <maintainers@satin.invalid>" CACHE STRING
    "The name and address in the package's Maintainer field")

set(packaging ${PROJECT_SOURCE_DIR}/resources/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(data ${CMAKE_INSTALL_DATADIR})
# Debian wants the package's name here, and the project's has a capital.
set(CMAKE_INSTALL_DOCDIR ${data}/doc/satin)
# Both follow SOURCE_DATE_EPOCH.
string(TIMESTAMP release_date "%Y-%m-%d" UTC)
string(TIMESTAMP release_time "%a, %d %b %Y 00:00:00 +0000" UTC)

install(TARGETS satin satin-cli RUNTIME COMPONENT programs)
# The programs look for these at this place relative to their own.
install(TARGETS satin-worker satin-unpack RUNTIME DESTINATION libexec/satin COMPONENT programs)

function(satin_install file destination)
    install(FILES ${file} DESTINATION ${destination} COMPONENT programs ${ARGN})
endfunction()

# Fills in a template and installs it compressed, as Debian asks for manual pages and changelogs.
function(satin_install_compressed name destination)
    configure_file(${packaging}/${name}.in ${generated}/${name} @ONLY)
    execute_process(COMMAND gzip -9 --no-name --force ${generated}/${name} COMMAND_ERROR_IS_FATAL ANY)
    satin_install(${generated}/${name}.gz ${destination})
endfunction()

configure_file(${packaging}/app.satin.Satin.metainfo.xml.in ${generated}/app.satin.Satin.metainfo.xml @ONLY)
satin_install(${generated}/app.satin.Satin.metainfo.xml ${data}/metainfo)
satin_install(${packaging}/app.satin.Satin.desktop ${data}/applications)
satin_install(${PROJECT_SOURCE_DIR}/resources/icons/satin.svg ${data}/icons/hicolor/scalable/apps RENAME app.satin.Satin.svg)
satin_install(${packaging}/completion.bash ${data}/bash-completion/completions RENAME satin)
satin_install(${packaging}/completion.bash ${data}/bash-completion/completions RENAME satin-cli)
satin_install(${packaging}/completion.zsh ${data}/zsh/vendor-completions RENAME _satin)
satin_install(${packaging}/copyright ${CMAKE_INSTALL_DOCDIR})
satin_install(${PROJECT_SOURCE_DIR}/CHANGELOG.md ${CMAKE_INSTALL_DOCDIR})
satin_install_compressed(changelog ${CMAKE_INSTALL_DOCDIR})
satin_install_compressed(satin.1 ${CMAKE_INSTALL_MANDIR}/man1)
satin_install_compressed(satin-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs
        PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME satin)
set(CPACK_PACKAGE_CONTACT ${SATIN_PACKAGE_CONTACT})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL programs)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Each package's description starts with its own summary.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(about "Satin removes noise, smooths skin and skies while it leaves edges sharp, and
measures luminance. It runs on any OpenCL device, and on its built-in engine
where there is none.")
set(drivers "pocl-opencl-icd | opencl-icd")

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME satin)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "denoising, Surface Blur and luminance statistics for photographs
${about}

This package has the window, with a live preview, and the command line.")
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "qt6-qpa-plugins, hicolor-icon-theme")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "${drivers}, qt6-wayland")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "fonts-noto-cjk, qt6-translations-l10n")

# Makes a package of a component, or of the group of components that has its name.
macro(satin_add_package component name section summary contents)
    string(TOUPPER ${component} key)
    list(APPEND CPACK_COMPONENTS_ALL ${component})
    set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${key}_PACKAGE_SECTION ${section})
    set(CPACK_DEBIAN_${key}_PACKAGE_SOURCE satin)
    set(CPACK_DEBIAN_${key}_DESCRIPTION "${summary}\n${about}\n\nThis package has ${contents}.")
    install(FILES ${packaging}/copyright ${generated}/changelog.gz DESTINATION ${data}/doc/${name} COMPONENT ${component})
endmacro()

if(SATIN_SHARED)
    set(library "libsatin${SATIN_SOVERSION} (= ${PROJECT_VERSION})")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)

    satin_add_package(library libsatin${SATIN_SOVERSION} libs "denoising and Surface Blur engine" "the shared library")
    # CPack's own way calls ldconfig from scripts, where Debian wants a trigger.
    file(WRITE ${generated}/shlibs "libsatin ${SATIN_SOVERSION} libsatin${SATIN_SOVERSION} (>= ${PROJECT_VERSION})\n")
    file(WRITE ${generated}/triggers "activate-noawait ldconfig\n")
    set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${generated}/shlibs ${generated}/triggers)
    set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS ${drivers})

    satin_add_package(SharedDevelopment libsatin-dev libdevel "denoising and Surface Blur engine, development files"
                      "the headers, the static libraries and the files for CMake")
    list(APPEND CPACK_COMPONENTS_ALL Development)
    set(CPACK_COMPONENT_DEVELOPMENT_GROUP SharedDevelopment)
    set(CPACK_COMPONENT_SHAREDDEVELOPMENT_GROUP SharedDevelopment)
    set(CPACK_DEBIAN_SHAREDDEVELOPMENT_PACKAGE_DEPENDS "${library}, ocl-icd-opencl-dev, opencl-clhpp-headers")

    satin_add_package(python python3-satin python "denoising and Surface Blur for NumPy and PyOpenCL" "the Python module")
    set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS
        "${library}, python3 (>= ${SATIN_PYTHON_VERSION}), python3 (<< ${SATIN_PYTHON_VERSION}.99), python3-numpy")
    set(CPACK_DEBIAN_PYTHON_PACKAGE_SUGGESTS python3-pyopencl)
endif()
if(SATIN_GEGL)
    satin_add_package(gegl satin-gegl graphics "denoising and Surface Blur for GIMP" "the GEGL operations")
    set(CPACK_DEBIAN_GEGL_PACKAGE_DEPENDS ${library})
    set(CPACK_DEBIAN_GEGL_PACKAGE_ENHANCES gimp)
endif()
include(CPack)
