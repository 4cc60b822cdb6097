foreach(name check debug page profile sweep slurm)
  add_python_test(inspect.${name} test_${name})
endforeach()
# It takes Slurm's daemons, which `make test-long` installs.
set_tests_properties(inspect.slurm PROPERTIES LABELS long)
