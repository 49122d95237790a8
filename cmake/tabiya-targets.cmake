# The imported targets, for an installed package and for a build from source alike.

# Sets the names of the library's files on this system, and what the static one has to be linked with.
macro(_tabiya_describe_system version)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  set(static_name libtabiya.a)
  set(import_name "")
  if(WIN32)
    set(link_name tabiya.dll)
    set(soname tabiya.dll)
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
    if(MINGW)
      set(import_name libtabiya.dll.a)
    else()
      set(import_name tabiya.dll.lib)
      set(static_name tabiya.lib)
    endif()
  elseif(APPLE)
    set(link_name libtabiya.dylib)
    set(soname libtabiya.${major}.dylib)
    set(system_libraries iconv)
  elseif(ANDROID)
    set(link_name libtabiya.so)
    set(soname libtabiya.so)
    set(system_libraries dl log m)
  else()
    set(link_name libtabiya.so)
    set(soname libtabiya.so.${major})
    set(system_libraries pthread ${CMAKE_DL_LIBS} m)
  endif()
endmacro()

# Further arguments go to add_library.
function(_tabiya_import version libdir includedir bindir)
  _tabiya_describe_system(${version})

  add_library(tabiya::static STATIC IMPORTED ${ARGN})
  set_target_properties(tabiya::static PROPERTIES
    IMPORTED_LOCATION "${libdir}/${static_name}"
    INTERFACE_LINK_LIBRARIES "${system_libraries}")

  add_library(tabiya::tabiya SHARED IMPORTED ${ARGN})
  if(WIN32)
    set_target_properties(tabiya::tabiya PROPERTIES
      IMPORTED_LOCATION "${bindir}/${soname}"
      IMPORTED_IMPLIB "${libdir}/${import_name}")
  else()
    # The file and not a link to it, for those who install it with their program.
    get_filename_component(location "${libdir}/${soname}" REALPATH)
    if(APPLE)
      set(soname "@rpath/${soname}")
    endif()
    set_target_properties(tabiya::tabiya PROPERTIES IMPORTED_LOCATION "${location}" IMPORTED_SONAME "${soname}")
  endif()

  set_target_properties(tabiya::tabiya tabiya::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${includedir}")
endfunction()
