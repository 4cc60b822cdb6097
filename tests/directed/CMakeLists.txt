add_executable(gyre-directed-tests caches_test.cpp corners_test.cpp fairness_test.cpp
                                   flags_test.cpp launch_test.cpp litmus_test.cpp overlap_test.cpp)
target_compile_options(gyre-directed-tests PRIVATE -O0)
target_link_libraries(gyre-directed-tests PRIVATE gyre_rtl gyre_test_main gyre_test_programs)
add_test(NAME directed COMMAND gyre-directed-tests ~[machine]~[.])

function(add_machine_test name config tags)
  add_test(NAME directed.${name} COMMAND gyre-directed-tests ${tags})
  set_tests_properties(directed.${name} PROPERTIES ENVIRONMENT GYRE_MACHINE=${config})
endfunction()

set(shapes ${PROJECT_SOURCE_DIR}/tests/kernels/shapes)
add_machine_test(small small [machine],[flags])
add_machine_test(shared ${shapes}/shared.toml [machine])
add_machine_test(textured ${shapes}/textured.toml [machine],[textured])
add_machine_test(lean ${shapes}/lean.toml [lean])

add_test(NAME directed.soak COMMAND gyre-directed-tests [soak])
set_tests_properties(directed.soak PROPERTIES LABELS "long;soak")
