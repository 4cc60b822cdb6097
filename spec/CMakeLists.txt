find_package(Python3 3.11 REQUIRED)

file(GLOB_RECURSE tables CONFIGURE_DEPENDS *.toml *.py)
add_custom_command(
  OUTPUT ${GYRE_GENERATED}/stamp
  BYPRODUCTS ${GYRE_GENERATED}/spec/spec.h ${GYRE_GENERATED}/spec/keys.h
             ${GYRE_GENERATED}/spec/counters.h ${GYRE_GENERATED}/spec/instructions.h
             ${GYRE_GENERATED}/spec/device.h ${GYRE_GENERATED}/spec/tops.h
             ${GYRE_GENERATED}/gyre_machine.h ${GYRE_GENERATED}/gyre_spec_pkg.sv
             ${GYRE_GENERATED}/gyre_tops_pkg.sv ${GYRE_GENERATED}/gnu/machine.inc
             ${GYRE_GENERATED}/gnu/symbols.ld
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py ${GYRE_GENERATED}
  COMMAND ${CMAKE_COMMAND} -E touch ${GYRE_GENERATED}/stamp
  DEPENDS ${tables}
  COMMENT "Generating from spec/")
add_custom_target(gyre_generate DEPENDS ${GYRE_GENERATED}/stamp)

add_library(gyre_spec INTERFACE)
add_dependencies(gyre_spec gyre_generate)

find_package(tomlplusplus REQUIRED)
add_library(gyre_config STATIC config.cpp options.cpp)
target_link_libraries(gyre_config PUBLIC gyre_spec PRIVATE gyre_support tomlplusplus::tomlplusplus)
