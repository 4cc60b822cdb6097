set(test /usr/bin/python3 -B -m unittest)  # Debian's, which has its PyOpenCL.
add_test(NAME spirv.api COMMAND gyre run -- ${test} test_api)
add_test(NAME spirv.benchmarks COMMAND ${test} test_benchmarks.Results)
add_test(NAME spirv.cycles COMMAND ${test} test_benchmarks.Cycles)
set_tests_properties(spirv.api spirv.benchmarks spirv.cycles PROPERTIES
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  ENVIRONMENT "GYRE_BUILD=${CMAKE_BINARY_DIR};PYTHONPATH=${CMAKE_SOURCE_DIR}/tests/tools")
set_tests_properties(spirv.cycles PROPERTIES LABELS long)
