include(CMakePackageConfigHelpers)

install(TARGETS lazuli EXPORT lazuli-targets)
install(DIRECTORY include/lazuli TYPE INCLUDE)
if(LAZULI_HAS_CUDA)
  install(TARGETS lazuli_cuda LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lazuli)
install(EXPORT lazuli-targets NAMESPACE lazuli:: DESTINATION ${package_folder})
write_basic_package_version_file(lazuli-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/lazuli-config.cmake ${PROJECT_BINARY_DIR}/lazuli-config-version.cmake DESTINATION ${package_folder})

# The paths in lazuli.pc are relative to the file, so that the installation can be moved.
file(RELATIVE_PATH LAZULI_PC_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/lazuli.pc.in lazuli.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lazuli.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
