add_executable(gyre-board-tests sdram_test.cpp)
target_compile_options(gyre-board-tests PRIVATE -O0)
target_link_libraries(gyre-board-tests PRIVATE gyre_board gyre_test_main)
add_test(NAME board.sdram COMMAND gyre-board-tests)

function(add_board_test name selection)
  add_python_test(board.${name} ${selection} PYTHON ${CMAKE_BINARY_DIR}/venv/bin/python)
  set_tests_properties(board.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_board_test(programs test_board.Programs)
add_board_test(bad_line test_board.BadLine)
add_board_test(axi test_axi)
add_board_test(soak test_board.BadLine.test_no_frames_keep_the_board_from_the_next_program)
set_property(TEST board.soak APPEND PROPERTY ENVIRONMENT GYRE_FRAMES=1000)
set_tests_properties(board.soak PROPERTIES LABELS "long;soak")

add_test(NAME board.systemc COMMAND gyre bench --on systemc --config small)
add_test(NAME board.systemc.selftest COMMAND gyre selftest --on systemc --config small)
