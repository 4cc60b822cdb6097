add_subdirectory(client)

find_program(LLVM_CONFIG llvm-config-19 REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix OUTPUT_VARIABLE llvm_prefix
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(GYRE_LLVM ${llvm_prefix} CACHE PATH "Where Clang, LLVM and LLD 19 are installed")

# Each release reads the modules of those before it, and LLVM 19 reads what any of them writes.
find_program(SPIRV_TRANSLATOR NAMES llvm-spirv-19 llvm-spirv-15 REQUIRED)
cmake_path(GET SPIRV_TRANSLATOR FILENAME translator)

add_executable(gyre_compiler_process addresses.cpp aliases.cpp block_order.cpp c_maths.cpp checks.cpp
  codegen.cpp cost_model.cpp counters.cpp cuda.cpp early_exit.cpp elf_link.cpp intrinsics.cpp
  kernels.cpp library.cpp locality.cpp lowering.cpp main.cpp meetings.cpp narrowing.cpp opencl.cpp
  optimise.cpp options.cpp pipeline.cpp scheduler.cpp spirv.cpp tuning.cpp)
target_compile_definitions(gyre_compiler_process PRIVATE GYRE_SPIRV_TRANSLATOR="${translator}")
set_target_properties(gyre_compiler_process PROPERTIES
  OUTPUT_NAME gyre-compiler RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec
  CXX_VISIBILITY_PRESET default)  # LLVM tells analyses apart by the addresses of shared statics.
target_include_directories(gyre_compiler_process SYSTEM PRIVATE ${GYRE_LLVM}/include)
# A compilation spends its time in LLVM's libraries, and optimising their headers is slow.
target_compile_options(gyre_compiler_process PRIVATE -O0 -DNDEBUG)
target_link_libraries(gyre_compiler_process PRIVATE gyre_compiler_client gyre_spec gyre_support
  ${GYRE_LLVM}/lib/liblldELF.a ${GYRE_LLVM}/lib/liblldCommon.a ${GYRE_LLVM}/lib/libclang-cpp.so
  ${GYRE_LLVM}/lib/libLLVM.so z zstd)
install(TARGETS gyre_compiler_process DESTINATION libexec)
