find_package(Python3 REQUIRED)
add_test(NAME netlist COMMAND Python3::Interpreter -B -m unittest test_netlist
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(netlist PROPERTIES LABELS long TIMEOUT 3600
                     ENVIRONMENT "GYRE_BUILD=${CMAKE_BINARY_DIR};PYTHONPATH=../tools")
