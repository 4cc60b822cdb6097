set(python /usr/bin/python3)  # Debian's, which has its PyOpenCL.
add_python_test(spirv.api test_api PYTHON gyre run -- ${python})
add_python_test(spirv.benchmarks test_benchmarks.Results PYTHON ${python})
add_python_test(spirv.cycles test_benchmarks.Cycles PYTHON ${python})
set_tests_properties(spirv.cycles PROPERTIES LABELS long)
