# What the GNU toolchain needs to build kernels.
set(folder ${CMAKE_BINARY_DIR}/include/gyre)
configure_file(kernel.h ${folder}/kernel.h COPYONLY)
configure_file(kernel.inc ${folder}/kernel.inc COPYONLY)
add_custom_command(OUTPUT ${folder}/kernel.ld ${folder}/machine.inc
  DEPENDS kernel.ld ${GYRE_GENERATED}/gnu/symbols.ld ${GYRE_GENERATED}/gnu/machine.inc
  COMMAND ${CMAKE_COMMAND} -E copy ${GYRE_GENERATED}/gnu/machine.inc ${folder}
  COMMAND ${CMAKE_COMMAND} -E cat ${GYRE_GENERATED}/gnu/symbols.ld
          ${CMAKE_CURRENT_SOURCE_DIR}/kernel.ld > ${folder}/kernel.ld)
add_custom_target(gyre_gnu ALL DEPENDS ${folder}/kernel.ld)
install(FILES kernel.h kernel.inc ${folder}/kernel.ld ${folder}/machine.inc DESTINATION include/gyre)
