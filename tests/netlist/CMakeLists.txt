add_python_test(netlist test_netlist)
set_tests_properties(netlist PROPERTIES LABELS long TIMEOUT 3600)
