# What `cmake --install` puts beside the programs, and the packages that `cpack` makes of it all.

set(CPACK_PACKAGE_NAME damier)
set(CPACK_PACKAGE_CONTACT "The Damier authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(help_page ${PROJECT_SOURCE_DIR}/protocol/checkerboard/damier.html)

if(WIN32)
  # Unpacked in CheckerBoard's own folder, the zip fills its engines folder.
  set(CPACK_GENERATOR ZIP)
  set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
  set(CPACK_PACKAGE_FILE_NAME damier-${PROJECT_VERSION}-windows)
  install(TARGETS damier_plugin DESTINATION engines COMPONENT plugin)
  install(FILES ${help_page} DESTINATION engines)
  # The run-time libraries inside our files ask that their notices go with them.
  install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION engines RENAME damier-mingw-notices.txt OPTIONAL)

  set(DAMIER_WINDOWS32_BUILD "" CACHE PATH "A finished 32-bit build, whose damier.dll joins this build's zip")
  if(DAMIER_WINDOWS32_BUILD)
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Damier ALL / ${DAMIER_WINDOWS32_BUILD} Damier plugin /)
  endif()
else()
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_FILE_NAME damier-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DESCRIPTION "The engine speaks UCI, UGI, Hub and CheckerBoard's plug-in interface.
It comes with the trainer that evolves its networks, and an arena for matches.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  # Stated here, as dpkg-shlibdeps would demand MPI for a module that is loaded only under mpirun.
  execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE glibc ERROR_QUIET)
  string(REGEX MATCH "[0-9.]+" glibc "${glibc}")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= ${glibc})")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
  install(TARGETS damier_plugin DESTINATION ${CMAKE_INSTALL_LIBDIR}/damier)
  install(FILES ${help_page} DESTINATION ${CMAKE_INSTALL_LIBDIR}/damier)
  install(DIRECTORY weights DESTINATION ${CMAKE_INSTALL_DATADIR}/damier)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/damier)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/damier)
  # The libraries inside the trainer ask that their notices go with it.
  foreach(package libeigen3-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/damier/notices
            RENAME ${package}.txt OPTIONAL)
  endforeach()
endif()

include(CPack)
