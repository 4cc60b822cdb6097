add_python_test(kernels.faults test_faults)
add_python_test(kernels.counters test_counters.Counters)
add_python_test(kernels.long_runs test_counters.LongRuns)
set_tests_properties(kernels.long_runs PROPERTIES LABELS long)
