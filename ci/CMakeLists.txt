# The linters are tests, so that one run reports on everything.
foreach(linter format tidy python script reference rtl harness)
  add_test(NAME lint.${linter}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lint ${linter} ${CMAKE_BINARY_DIR})
  set_tests_properties(lint.${linter} PROPERTIES LABELS lint)
endforeach()
