find_library(SYSTEMC_LIBRARY systemc REQUIRED)

add_library(gyre_systemc SHARED backend.cpp gpu.cpp)
# Debian builds SystemC as C++17, and it links only with code that says the same.
target_compile_definitions(gyre_systemc PUBLIC SC_CPLUSPLUS=201703L)
target_link_libraries(gyre_systemc PUBLIC ${SYSTEMC_LIBRARY} PRIVATE gyre_memory gyre_rtl)
install(TARGETS gyre_systemc DESTINATION lib)
install(FILES gpu.h host.h ram.h transport.h DESTINATION include/gyre/sim/systemc)
