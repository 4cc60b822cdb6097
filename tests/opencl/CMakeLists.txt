find_package(OpenCL REQUIRED)

add_executable(gyre-opencl-tests buffers_test.cpp core_test.cpp events_test.cpp fixture.cpp
                                 lifetime_test.cpp programs_test.cpp queries_test.cpp)
target_compile_definitions(gyre-opencl-tests PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(gyre-opencl-tests PRIVATE -O0)
target_link_libraries(gyre-opencl-tests PRIVATE gyre_driver_core gyre_test_main OpenCL::OpenCL)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(python /usr/bin/python3 -B)  # Debian's, which has its PyOpenCL.
set(on_model $<TARGET_FILE:gyre> run --)
set(on_rtl $<TARGET_FILE:gyre> run --lockstep --config small --)
set(piglit ${python} ${here}/run_piglit.py)
set(clients ${python} ${here}/clients.py)

add_test(NAME opencl.api COMMAND ${on_model} $<TARGET_FILE:gyre-opencl-tests>)
add_test(NAME opencl.api.rtl COMMAND ${on_rtl} $<TARGET_FILE:gyre-opencl-tests> ~[core]~[leaks])
add_test(NAME opencl.launches COMMAND ${python} ${here}/launches.py $<TARGET_FILE:gyre>)
add_test(NAME opencl.builtins COMMAND ${on_model} ${python} ${here}/link_builtins.py --sample)
add_test(NAME opencl.clients COMMAND ${on_model} ${clients} Clinfo PyOpenCl)
set(images ${python} ${here}/images.py)
add_test(NAME opencl.images COMMAND ${on_model} ${images} Images)
add_test(NAME opencl.images.rtl COMMAND gyre run --lockstep -- ${images} Images)
add_test(NAME opencl.images.absent COMMAND gyre run --config small -- ${images} WithoutTheUnit)
add_test(NAME opencl.piglit
         COMMAND ${on_model} ${piglit} --against-pocl ^api ^custom ^program@build local$ builtin-int
                 image sampler tanpi f32-inline)
add_test(NAME opencl.piglit.rtl
         COMMAND ${on_rtl} ${piglit} --against-pocl calls$ calls-struct @atomic_add arithmetic float-sqrt)

# `make conformance` runs these.
function(add_conformance_test name)
  add_test(NAME conformance.${name} COMMAND ${ARGN})
  set_tests_properties(conformance.${name} PROPERTIES LABELS "long;conformance" TIMEOUT 7200)
endfunction()

add_conformance_test(piglit ${on_model} ${piglit} --against-pocl)
add_conformance_test(builtins ${on_model} ${python} ${here}/link_builtins.py)
add_conformance_test(clients ${on_model} ${clients} ClFft ClBlast)
# It sizes its buffers by the device's memory.
add_conformance_test(clpeak $<TARGET_FILE:gyre> run --set memory.size=33554432 -- ${clients} ClPeak)
add_conformance_test(clients.rtl $<TARGET_FILE:gyre> run --on rtl -- ${clients} ClBlast.test_one_gemm)
add_conformance_test(address ${here}/sanitize.sh ${CMAKE_BINARY_DIR} address,undefined)
add_conformance_test(threads ${here}/sanitize.sh ${CMAKE_BINARY_DIR} thread)
