add_subdirectory(device)
add_subdirectory(observed)

set(python ${Python3_EXECUTABLE} -B)
set(shapes ${CMAKE_CURRENT_SOURCE_DIR}/shapes)

# Runs the tests of device/ that `tags` selects, on the device that the other arguments describe.
# The cycle limit turns a hang into a failure.
function(add_device_test name tags)
  add_test(NAME kernels.${name}
           COMMAND gyre run --max-cycles 5000000 ${ARGN} -- $<TARGET_FILE:gyre-kernel-tests> ${tags})
endfunction()

add_device_test(model.default "")
foreach(shape single broad deep)
  add_device_test(model.${shape} "" --config ${shapes}/${shape}.toml)
  add_device_test(rtl.${shape} "" --lockstep --config ${shapes}/${shape}.toml)
endforeach()
foreach(shape textured shared)
  add_device_test(rtl.${shape} "" --lockstep --config ${shapes}/${shape}.toml)
endforeach()
foreach(preset small wide quad textbook)
  add_device_test(rtl.${preset} "" --lockstep --config ${preset})
endforeach()

set(record ${CMAKE_CURRENT_SOURCE_DIR}/recorded_cycles.py $<TARGET_FILE:gyre>
           ${CMAKE_SOURCE_DIR}/docs/performance.md)
set(recorded_presets small wide quad)
foreach(preset ${recorded_presets})
  add_test(NAME kernels.cycles.${preset} COMMAND ${python} ${record} check ${preset})
endforeach()
add_custom_target(record-cycles COMMAND ${python} ${record} record ${recorded_presets} USES_TERMINAL)

# Each of these takes minutes, or a simulator of its own.
set_tests_properties(kernels.rtl.broad kernels.rtl.wide kernels.rtl.textbook PROPERTIES LABELS long)
