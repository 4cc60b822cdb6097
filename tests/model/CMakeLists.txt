find_package(CLI11 2 REQUIRED)

add_library(gyre_test_programs STATIC accesses.cpp assembler.cpp computation.cpp
            configurations.cpp control.cpp dice.cpp generator.cpp kernel.cpp placement.cpp
            sampling.cpp tally.cpp)
target_compile_options(gyre_test_programs PRIVATE -O1)
target_link_libraries(gyre_test_programs PUBLIC gyre_model fmt::fmt)

add_executable(gyre-model-tests instruction_test.cpp lockstep_test.cpp model_test.cpp
                                qemu_test.cpp random_test.cpp)
target_compile_options(gyre-model-tests PRIVATE -O0)
target_link_libraries(gyre-model-tests PRIVATE gyre_lockstep gyre_support gyre_test_main
                                               gyre_test_programs)
add_test(NAME model COMMAND gyre-model-tests)

add_executable(gyre-random random_main.cpp)
target_compile_options(gyre-random PRIVATE -O0)
target_link_libraries(gyre-random PRIVATE gyre_rtl gyre_test_programs CLI11::CLI11)

# Runs the first `count` seeds on a configuration whose simulator tests/kernels builds too.
function(add_random_test name config count)
  add_test(NAME random.${name} COMMAND gyre-random --config ${config} --count ${count} ${ARGN})
endfunction()

set(shapes ${PROJECT_SOURCE_DIR}/tests/kernels/shapes)
add_random_test(default default 40)
add_random_test(small small 100)
add_random_test(quad quad 20)
add_random_test(single ${shapes}/single.toml 100)
add_random_test(deep ${shapes}/deep.toml 20)
add_random_test(small.disturbed small 100 --seed 1000 --disturb 1)
add_random_test(deep.disturbed ${shapes}/deep.toml 10 --seed 1000 --disturb 2)
add_random_test(textured ${shapes}/textured.toml 100 --seed 2000 --disturb 4)
add_random_test(shared ${shapes}/shared.toml 100 --seed 3000 --disturb 5)
add_random_test(lean ${shapes}/lean.toml 100 --seed 4000 --disturb 6)
add_test(NAME random.shape COMMAND gyre-random --shape 1 --disturb 3 --count 50)

add_random_test(wide wide 200)
add_random_test(ulx3s ulx3s 200)
add_random_test(textbook textbook 200)
add_random_test(broad ${shapes}/broad.toml 200)
add_test(NAME model.long COMMAND gyre-model-tests [long])
set_tests_properties(model.long random.wide random.ulx3s random.textbook random.broad
                     PROPERTIES LABELS long)

# Every other machine has one core, which simulates fastest, and runs the most. Their lanes are
# given, since chance would leave most of them with one, and a scoreboard lets the most overlap.
set(widths 1 2 4 8 2 4 16 2 4 8)
foreach(shape RANGE 1 20)
  set(size --instructions 1500000)
  if(shape MATCHES "[02468]$")
    list(POP_FRONT widths lanes)
    set(size --instructions 8500000 --set cores=1 --set lanes=${lanes} --set scoreboard=true)
  endif()
  add_test(NAME random.soak.${shape}
           COMMAND gyre-random --shape ${shape} --disturb ${shape} --seed ${shape}00000
                   --statements 100 --max-cycles 40000000 ${size})
  set_tests_properties(random.soak.${shape} PROPERTIES LABELS "long;soak")
endforeach()
