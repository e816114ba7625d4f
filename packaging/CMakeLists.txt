include(CMakePackageConfigHelpers)

install(TARGETS ${topoforge_tools})
install(TARGETS topoforge EXPORT topoforge-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/topoforge TYPE INCLUDE)
# The manual and what its tutorial uses lie as in the source, so that links and commands hold.
install(DIRECTORY ../docs ../data ../examples TYPE DOC)
install(PROGRAMS ../scripts/make_capture.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/scripts)
install(FILES ../CHANGELOG.md ../LICENSE ../README.md TYPE DOC)
foreach(tool IN LISTS topoforge_tools)
  install(FILES ${PROJECT_BINARY_DIR}/apps/${tool}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion.bash RENAME ${tool}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/topoforge)
install(EXPORT topoforge-targets NAMESPACE topoforge:: DESTINATION ${package_dir})
write_basic_package_version_file(topoforge-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES topoforge-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/topoforge-config-version.cmake
              ../cmake/FindPcap.cmake
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The topoforge project <nobody@topoforge.invalid>" CACHE STRING
    "The packages' maintainer. A .deb needs an address, and the default is a placeholder.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian-policy.cmake)
set(CPACK_PACKAGE_VENDOR "The topoforge project")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Fits stochastic block models to real graphs, draws new graphs from them,
measures and compares graphs, and crash-tests them with ShatterPlots.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a program that links the library needs, and the tutorial's script.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-iostreams-dev, libexpat1-dev, libfmt-dev, libhwy-dev, \
libpcap0.8-dev, libsimdjson-dev, libtbb-dev, python3")
include(CPack)
