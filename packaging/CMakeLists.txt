# What `cmake --install` copies, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

# They find each other in their own folder, and ssh must find the runner on the path.
# Examples, lessons and translations are built into them.
install(TARGETS tilescope tilescope-runner tilescope-import)
# libclang may be in a folder that the loader does not search.
set_target_properties(tilescope-import PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(FILES tilescope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES tilescope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES tilescope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES tilescope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/tilescope)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${manual})
install(DIRECTORY ../docs DESTINATION ${manual})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tilescope)
set(CPACK_PACKAGE_CONTACT "The Tilescope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench and course for loop optimisation")
set(CPACK_PACKAGE_DESCRIPTION "Edit a loop nest in C and its schedule. Tilescope proves each step,
animates the data on its way through caches, warps or an accelerator,
and runs the nest on the CPU or a GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
# The linked libraries are found for us. These are what is started or loaded later: the compiler
# of kernels, Qt's window plugins and dialogs' words, and the fonts.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, libc6-dev, qt6-qpa-plugins, \
qt6-translations-l10n, fonts-inter, fonts-jetbrains-mono, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopenblas0-pthread, shared-mime-info, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openssh-client, openmpi-bin, libopenmpi-dev, libhwloc-dev")
include(CPack)
