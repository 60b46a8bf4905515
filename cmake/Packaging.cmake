# Installs the programs with what a desktop needs, and makes the Debian package from that:
#   cmake --install build --component programs
#   cpack --config build/CPackConfig.cmake -G DEB -B build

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
# The programs look for it at this place relative to their own.
install(TARGETS satin-worker RUNTIME DESTINATION libexec/satin COMPONENT programs)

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
satin_install_compressed(changelog ${CMAKE_INSTALL_DOCDIR})
satin_install_compressed(satin.1 ${CMAKE_INSTALL_MANDIR}/man1)
satin_install_compressed(satin-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs
        PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME satin)
set(CPACK_PACKAGE_CONTACT ${SATIN_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "exact, fast Surface Blur and luminance statistics")
set(CPACK_PACKAGE_DESCRIPTION
"Satin smooths skin, skies, noise and scanned paper, and leaves edges sharp.
It has a window with a live preview, and a command line for batches. It runs
on any OpenCL device, and on its built-in engine where there is none.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# The engine's headers and static libraries stay out of the package.
set(CPACK_COMPONENTS_ALL programs)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, qt6-translations-l10n")
include(CPack)
