# These measure the other tests.
foreach(name coverage inject_faults)
  add_test(NAME soak.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py
                                     ${CMAKE_BINARY_DIR})
  set_tests_properties(soak.${name} PROPERTIES LABELS "long;soak" TIMEOUT 7200)
endforeach()
