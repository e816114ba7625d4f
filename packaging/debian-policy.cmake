# CPack runs this on the files that it is about to pack. It adds what Debian's policy asks of a .deb.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
set(doc "${share}/doc/topoforge")

file(READ "${doc}/LICENSE" licence)
file(READ "${doc}/data/README.md" credits)
file(WRITE "${doc}/copyright" "${licence}\nThe files in data/ have their own terms:\n\n${credits}")
file(REMOVE "${doc}/LICENSE")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${doc}/changelog" "topoforge (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md, beside this file, lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(CHMOD "${doc}/copyright" "${doc}/changelog"
     PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n "${doc}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)
