gyre_cc(saxpy.elf SOURCES saxpy.c)
add_executable(gyre-plain main.cpp saxpy.elf)
target_link_libraries(gyre-plain PRIVATE gyre_cpp)
add_test(NAME examples.plain COMMAND gyre-plain saxpy.elf)
