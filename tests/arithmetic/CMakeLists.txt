find_package(verilator REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

set(hw ${CMAKE_SOURCE_DIR}/hw)
file(GLOB units CONFIGURE_DEPENDS ${hw}/arithmetic/*.sv)
list(FILTER units EXCLUDE REGEX "_pkg\\.sv$")
set(sources gyre_config_pkg.sv ${GYRE_GENERATED}/gyre_spec_pkg.sv ${hw}/gyre_pkg.sv
            ${hw}/arithmetic/gyre_float_pkg.sv ${units} ${CMAKE_CURRENT_SOURCE_DIR}/gyre_units.sv)

# Verilator's own `verilate()` runs at configure time, before the packages have been generated.
set(model ${CMAKE_CURRENT_BINARY_DIR}/model)
add_custom_command(OUTPUT gyre_config_pkg.sv DEPENDS gyre
                   COMMAND gyre config --set lanes=4 --systemverilog > gyre_config_pkg.sv)
add_custom_command(
  OUTPUT ${model}/Vunits__ALL.cpp ${model}/Vunits.h
  COMMAND ${CMAKE_COMMAND} -E rm -rf model
  COMMAND ${VERILATOR_BIN} --cc -O3 --x-assign unique --no-timing -Wno-lint --top-module gyre_units
          --prefix Vunits --Mdir model ${sources}
  COMMAND sh -c "cat model/*.cpp > all && mv all model/Vunits__ALL.cpp"
  DEPENDS ${sources} gyre_generate
  VERBATIM)

add_library(gyre_verilated_units STATIC ${model}/Vunits__ALL.cpp
            ${VERILATOR_ROOT}/include/verilated.cpp ${VERILATOR_ROOT}/include/verilated_threads.cpp)
target_include_directories(gyre_verilated_units SYSTEM PUBLIC ${model} ${VERILATOR_ROOT}/include
                           ${VERILATOR_ROOT}/include/vltstd)
target_compile_options(gyre_verilated_units PRIVATE -O1 -w)
# Not our code, so not for clang-tidy.
set_target_properties(gyre_verilated_units PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(gyre-arithmetic-tests float_reference.cpp integer_reference.cpp operands.cpp
               test_units.cpp units.cpp)
target_link_libraries(gyre-arithmetic-tests PRIVATE gyre_spec gyre_test_main gyre_verilated_units
                                                    fmt::fmt ${MPFR_LIBRARY})

add_test(NAME arithmetic COMMAND gyre-arithmetic-tests)
add_test(NAME arithmetic.long COMMAND gyre-arithmetic-tests [long])
set_tests_properties(arithmetic.long PROPERTIES LABELS long)
add_test(NAME arithmetic.soak COMMAND gyre-arithmetic-tests [soak])
set_tests_properties(arithmetic.soak PROPERTIES LABELS "long;soak")
