add_executable(gyre-tools-tests memory_port_test.cpp support_test.cpp)
target_compile_options(gyre-tools-tests PRIVATE -O0)
target_link_libraries(gyre-tools-tests PRIVATE gyre_lockstep gyre_rtl gyre_support gyre_test_main)
add_test(NAME tools.units COMMAND gyre-tools-tests)

foreach(name commands configuration interrupt robustness.KernelCache robustness.Growth
             simulator_cache synthesis)
  add_python_test(tools.${name} test_${name})
endforeach()
set_tests_properties(tools.robustness.Growth PROPERTIES LABELS "long;soak")
