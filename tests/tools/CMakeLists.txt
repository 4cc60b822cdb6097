add_executable(gyre-tools-tests memory_port_test.cpp support_test.cpp)
target_compile_options(gyre-tools-tests PRIVATE -O0)
target_link_libraries(gyre-tools-tests PRIVATE gyre_lockstep gyre_rtl gyre_support gyre_test_main)
add_test(NAME tools.units COMMAND gyre-tools-tests)

find_package(Python3 REQUIRED)
foreach(name commands configuration interrupt robustness.KernelCache robustness.Growth
             simulator_cache synthesis)
  add_test(NAME tools.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(tools.${name} PROPERTIES ENVIRONMENT GYRE_BUILD=${CMAKE_BINARY_DIR})
endforeach()
set_tests_properties(tools.robustness.Growth PROPERTIES LABELS "long;soak")
