# The stock compiler alone, as the header says.
set(include ${CMAKE_BINARY_DIR}/include)
function(build_with_gcc output)
  add_custom_command(OUTPUT ${output}
    DEPENDS cooperate.c gyre_gnu ${include}/gyre/kernel.h ${include}/gyre/kernel.inc ${include}/gyre/kernel.ld
    COMMAND riscv64-unknown-elf-gcc -march=rv32imaf -mabi=ilp32f -ffreestanding -nostdlib ${ARGN}
            -I ${include} -T ${include}/gyre/kernel.ld ${CMAKE_CURRENT_SOURCE_DIR}/cooperate.c -o ${output})
endfunction()
build_with_gcc(cooperate-O0.elf -O0)
build_with_gcc(cooperate-O2.elf -O2)
build_with_gcc(compressed.elf -march=rv32imafc)
gyre_cc(mixed.elf SOURCES number.S rotate.cc)

add_executable(gyre-gnu-tests gnu_test.cpp cooperate-O0.elf cooperate-O2.elf compressed.elf mixed.elf)
target_compile_options(gyre-gnu-tests PRIVATE -O0)
target_link_libraries(gyre-gnu-tests PRIVATE gyre_cpp gyre_test_main)
add_test(NAME gnu COMMAND gyre-gnu-tests)
add_test(NAME gnu.rtl COMMAND gyre run --lockstep --config small -- $<TARGET_FILE:gyre-gnu-tests>)
add_test(NAME gnu.rtl.quad COMMAND gyre run --on rtl --config quad -- $<TARGET_FILE:gyre-gnu-tests>)
