# The layout of `make install`, for those without make.

include(GNUInstallDirs)

set(bindir "${CMAKE_INSTALL_FULL_BINDIR}")
set(libdir "${CMAKE_INSTALL_FULL_LIBDIR}")
set(includedir "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

# Relative to the file, as `cmake --install --prefix` can still move it.
file(RELATIVE_PATH up "${libdir}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up}")
foreach(directory IN ITEMS libdir includedir)
  file(RELATIVE_PATH down "${CMAKE_INSTALL_PREFIX}" "${${directory}}")
  set(pc_${directory} "\${prefix}/${down}")
endforeach()
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE pc_system_libraries)
list(JOIN pc_system_libraries " " pc_system_libraries)

# In a folder of their own, where find_package will not take them for an installed package.
set(filled "${PROJECT_BINARY_DIR}/filled")
foreach(name IN ITEMS tabiya.pc tabiya-config.cmake tabiya-config-version.cmake)
  configure_file(cmake/${name}.in "${filled}/${name}" @ONLY)
endforeach()
install(FILES "${filled}/tabiya.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${filled}/tabiya-config.cmake" "${filled}/tabiya-config-version.cmake" cmake/tabiya-targets.cmake
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tabiya")

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE-MIT LICENSE-APACHE LICENSE-WHATWG DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/tabiya")
install(PROGRAMS "${built}/tabiya${CMAKE_EXECUTABLE_SUFFIX}" TYPE BIN)
install(FILES "${staged}/${static_name}" TYPE LIB)
if(WIN32)
  install(PROGRAMS "${staged}/${soname}" TYPE BIN)
  install(FILES "${staged}/${import_name}" TYPE LIB)
elseif(soname STREQUAL link_name)
  install(PROGRAMS "${staged}/${soname}" TYPE LIB)
else()
  string(REPLACE ".${major}" ".${version}" full_name ${soname})
  file(CREATE_LINK ${full_name} "${filled}/${soname}" SYMBOLIC)
  file(CREATE_LINK ${soname} "${filled}/${link_name}" SYMBOLIC)
  install(PROGRAMS "${staged}/${soname}" TYPE LIB RENAME ${full_name})
  install(FILES "${filled}/${soname}" "${filled}/${link_name}" TYPE LIB)
endif()
