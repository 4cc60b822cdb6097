# find_package(gyre) gives:
#   gyre::gyre     the C++ host API
#   gyre::systemc  the TLM-2.0 module
#   gyre::command  the `gyre` command, for add_custom_command and add_test
if(TARGET gyre::gyre)
  return()
endif()
get_filename_component(gyre_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(gyre::gyre SHARED IMPORTED)
set_target_properties(gyre::gyre PROPERTIES
  IMPORTED_LOCATION "${gyre_PREFIX}/lib/libgyre.so"
  INTERFACE_INCLUDE_DIRECTORIES "${gyre_PREFIX}/include"
  INTERFACE_COMPILE_FEATURES cxx_std_20)

add_library(gyre::systemc SHARED IMPORTED)
set_target_properties(gyre::systemc PROPERTIES
  IMPORTED_LOCATION "${gyre_PREFIX}/lib/libgyre_systemc.so"
  INTERFACE_INCLUDE_DIRECTORIES "${gyre_PREFIX}/include/gyre"
  INTERFACE_COMPILE_DEFINITIONS SC_CPLUSPLUS=201703L
  INTERFACE_COMPILE_FEATURES cxx_std_20
  INTERFACE_LINK_LIBRARIES systemc)

add_executable(gyre::command IMPORTED)
set_target_properties(gyre::command PROPERTIES IMPORTED_LOCATION "${gyre_PREFIX}/bin/gyre")
