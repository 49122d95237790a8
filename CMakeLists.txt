# Builds Tabiya with cargo, for FetchContent, add_subdirectory or `cmake --install`, and gives the
# targets tabiya::tabiya (shared) and tabiya::static.
cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(tabiya VERSION ${version} LANGUAGES C)

set(TABIYA_CARGO_PROFILE release CACHE STRING "The cargo profile, whatever the build type is")
set(TABIYA_CARGO_TARGET "" CACHE STRING "The Rust target of a cross build, such as aarch64-linux-android")
option(TABIYA_NETWORK "Embed the neural network" ON)
option(TABIYA_INSTALL "Build the program too, and install everything" ${PROJECT_IS_TOP_LEVEL})

find_program(TABIYA_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TABIYA_CARGO)
  message(FATAL_ERROR "Tabiya is built with cargo, which was not found. Install Rust, or set TABIYA_CARGO.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT TABIYA_CARGO_TARGET)
  message(FATAL_ERROR "A cross build of Tabiya needs TABIYA_CARGO_TARGET, such as aarch64-linux-android.")
endif()

include(cmake/tabiya-targets.cmake)
_tabiya_describe_system(${version})

set(target_directory "${PROJECT_BINARY_DIR}/cargo")
if(NOT "$ENV{CARGO_TARGET_DIR}" STREQUAL "")
  get_filename_component(target_directory "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
endif()
set(TABIYA_CARGO_TARGET_DIR "${target_directory}" CACHE PATH "Where cargo builds")

string(REGEX REPLACE "^dev$" debug profile_directory ${TABIYA_CARGO_PROFILE})
set(built "${TABIYA_CARGO_TARGET_DIR}/${TABIYA_CARGO_TARGET}/${profile_directory}")
set(staged "${PROJECT_BINARY_DIR}/lib")

# Make does not pass its job server on, and cargo would warn of that.
set(environment --unset=MAKEFLAGS --unset=MFLAGS)
set(arguments --locked --lib --no-default-features --profile ${TABIYA_CARGO_PROFILE})
if(TABIYA_NETWORK)
  list(APPEND arguments --features network)
endif()
if(TABIYA_INSTALL)
  list(APPEND arguments --features cli --bin tabiya)
endif()
if(TABIYA_CARGO_TARGET)
  list(APPEND arguments --target ${TABIYA_CARGO_TARGET})
  if(NOT MSVC AND NOT APPLE)
    string(MAKE_C_IDENTIFIER "CARGO_TARGET_${TABIYA_CARGO_TARGET}" setting)
    string(TOUPPER ${setting} setting)
    list(APPEND environment "${setting}_LINKER=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
      list(APPEND environment "${setting}_RUSTFLAGS=-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
  endif()
endif()

# Programs ask for the soname, which cargo gives to no file.
set(copy COMMAND ${CMAKE_COMMAND} -E copy_if_different)
set(copies ${copy} "${built}/${link_name}" "${staged}/${soname}")
set(products "${staged}/${soname}" "${staged}/${static_name}")
if(WIN32)
  # Its linkers cannot join objects into one, so the archive stays as cargo made it.
  foreach(name IN ITEMS ${static_name} ${import_name})
    list(APPEND copies ${copy} "${built}/${name}" "${staged}/${name}")
  endforeach()
  list(APPEND products "${staged}/${import_name}")
else()
  set(tools "AR=${CMAKE_AR}")
  if(APPLE)
    list(APPEND tools "CARGO_BUILD_TARGET=${TABIYA_CARGO_TARGET}")
  else()
    list(APPEND tools "LD=${CMAKE_LINKER}" "OBJCOPY=${CMAKE_OBJCOPY}")
  endif()
  list(APPEND copies COMMAND ${CMAKE_COMMAND} -E env ${tools}
    sh scripts/archive.sh "${built}/${static_name}" "${staged}/${static_name}")
endif()
file(MAKE_DIRECTORY "${staged}")

# It always runs, as only cargo knows whether anything is out of date.
add_custom_target(tabiya_cargo ALL
  COMMAND ${CMAKE_COMMAND} -E env ${environment}
          "${TABIYA_CARGO}" build ${arguments} --target-dir "${TABIYA_CARGO_TARGET_DIR}"
  ${copies}
  BYPRODUCTS ${products}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

_tabiya_import(${version} "${staged}" "${PROJECT_SOURCE_DIR}/include" "${staged}" GLOBAL)
add_dependencies(tabiya::tabiya tabiya_cargo)
add_dependencies(tabiya::static tabiya_cargo)

if(TABIYA_INSTALL)
  include(cmake/install.cmake)
endif()
