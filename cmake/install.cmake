# `cmake --install` runs the script behind `make install`.

include(GNUInstallDirs)
find_program(TABIYA_SH sh PATHS "$ENV{ProgramFiles}/Git/bin" NO_CMAKE_FIND_ROOT_PATH)

install(CODE "
  set(tabiya_script [[${TABIYA_SH}]] scripts/install.sh [[${built}]])
  set(tabiya_source [[${PROJECT_SOURCE_DIR}]])
  set(tabiya_strip [[${CMAKE_STRIP}]])
  set(tabiya_settings [[ARCHIVE=${staged}/${static_name}]] [[CARGO_BUILD_TARGET=${TABIYA_CARGO_TARGET}]])
  set(tabiya_BINDIR [[${CMAKE_INSTALL_BINDIR}]])
  set(tabiya_LIBDIR [[${CMAKE_INSTALL_LIBDIR}]])
  set(tabiya_INCLUDEDIR [[${CMAKE_INSTALL_INCLUDEDIR}]])
  set(tabiya_DATADIR [[${CMAKE_INSTALL_DATAROOTDIR}]])")

# `--prefix`, `--strip` and DESTDIR are known only when this runs.
install(CODE [[
  get_filename_component(tabiya_prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  foreach(name IN ITEMS BINDIR LIBDIR INCLUDEDIR DATADIR)
    get_filename_component(directory "${tabiya_${name}}" ABSOLUTE BASE_DIR "${tabiya_prefix}")
    list(APPEND tabiya_settings "${name}=${directory}")
  endforeach()
  if(NOT "$ENV{DESTDIR}" STREQUAL "")
    get_filename_component(directory "$ENV{DESTDIR}" ABSOLUTE)
    list(APPEND tabiya_settings "DESTDIR=${directory}")
  endif()
  if(CMAKE_INSTALL_DO_STRIP)
    list(APPEND tabiya_settings "STRIP_WITH=${tabiya_strip}")
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "PREFIX=${tabiya_prefix}" ${tabiya_settings} ${tabiya_script}
    WORKING_DIRECTORY "${tabiya_source}" OUTPUT_VARIABLE tabiya_output ECHO_OUTPUT_VARIABLE
    COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "Installing [^\n]+" tabiya_files "${tabiya_output}")
  list(TRANSFORM tabiya_files REPLACE "^Installing " "")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${tabiya_files})]])
