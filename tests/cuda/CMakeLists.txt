gyre_cc(device_test SOURCES device_test.cu FLAGS -O0 DEPENDS expect.h)
gyre_cc(host_test SOURCES host_test.cu FLAGS -O0 DEPENDS expect.h)
gyre_cc(twins.elf SOURCES twins.cl FLAGS --options=-cl-std=CL3.0)
gyre_cc(twins_test SOURCES twins_test.cu DEPENDS expect.h gyre_cpp
        FLAGS -O0 -I ${CMAKE_BINARY_DIR}/include -lgyre)
add_custom_target(gyre_cuda_tests ALL DEPENDS device_test host_test twins.elf twins_test)

add_test(NAME cuda.device COMMAND ./device_test)
add_test(NAME cuda.device.rtl COMMAND gyre run --on rtl -- ./device_test)
add_test(NAME cuda.host COMMAND ./host_test)
add_test(NAME cuda.twins COMMAND gyre run --on rtl --config cuda -- ./twins_test)
add_python_test(cuda.commands test_cuda)
