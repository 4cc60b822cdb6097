add_library(gyre_driver_core STATIC
  allocator.cpp arguments.cpp backend.cpp device.cpp printf_buffer.cpp range.cpp registers.cpp shape.cpp
  statistics.cpp)
target_link_libraries(gyre_driver_core
  PUBLIC gyre_spec gyre_config gyre_support gyre_compiler_client fmt::fmt
  PRIVATE gyre_inspect gyre_model gyre_rtl gyre_uart)
