add_subdirectory(uart)
add_subdirectory(inspect)
add_subdirectory(core)
add_subdirectory(opencl)
