find_package(CLI11 2 REQUIRED)

add_executable(gyre main.cpp board.cpp cc.cpp cc_cuda.cpp cc_gnu.cpp cc_options.cpp
                    environment.cpp export.cpp kernel_header.cpp
                    run.cpp selftest.cpp supervise.cpp)
target_sources(gyre PRIVATE check.cpp debug.cpp inspection_options.cpp options.cpp)
target_link_libraries(gyre PRIVATE gyre_board gyre_driver_core gyre_hardware_sources CLI11::CLI11)
# Optimising the option parser would take long and gain nothing.
target_compile_options(gyre PRIVATE -O0)
target_compile_definitions(gyre PRIVATE GYRE_VERSION="${PROJECT_VERSION}")
install(TARGETS gyre DESTINATION bin)

add_subdirectory(bench)
add_subdirectory(profile)
add_subdirectory(sweep)
add_subdirectory(synth)
