find_package(Python3 REQUIRED)
foreach(name check debug page profile sweep slurm)
  add_test(NAME inspect.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(inspect.${name} PROPERTIES
                       ENVIRONMENT "GYRE_BUILD=${CMAKE_BINARY_DIR};PYTHONPATH=../tools")
endforeach()
# It takes Slurm's daemons, which `make test-long` installs.
set_tests_properties(inspect.slurm PROPERTIES LABELS long)
