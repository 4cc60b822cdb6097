# The built-in functions, as LLVM bitcode that the compiler links into kernels.
find_file(LIBCLC nvptx--.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)
set(share ${CMAKE_BINARY_DIR}/share/gyre)
file(COPY ${GYRE_LLVM}/lib/clang/19/include/opencl-c-base.h DESTINATION ${share}/include)
file(GLOB headers CONFIGURE_DEPENDS *.h)

# Sets the variable `folder` to the bitcode of that folder's sources.
function(compile_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cl)
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${folder}_${name}.bc)
    add_custom_command(OUTPUT ${bitcode} DEPENDS ${source} ${headers} ${GYRE_GENERATED}/spec/device.h
      COMMAND ${GYRE_LLVM}/bin/clang -target spir -cl-std=CL3.0 -cl-no-stdinc -include opencl-c.h
              -O2 -fno-vectorize -fno-slp-vectorize -fno-builtin -Wall -Werror
              -I${CMAKE_CURRENT_SOURCE_DIR} -I${GYRE_GENERATED} -emit-llvm -c ${source} -o ${bitcode})
    list(APPEND outputs ${bitcode})
  endforeach()
  set(${folder} ${outputs} PARENT_SCOPE)
endfunction()
compile_folder(core)
compile_folder(builtins)

add_custom_command(OUTPUT ${share}/core.bc DEPENDS ${core}
  COMMAND ${GYRE_LLVM}/bin/llvm-link ${core} -o ${share}/core.bc)

# A later file's definition replaces an earlier one's, also for the callers in that file.
set(layers ${LIBCLC} ${share}/core.bc ${builtins})
list(TRANSFORM layers PREPEND --override= OUTPUT_VARIABLE overrides)
add_custom_command(OUTPUT ${share}/builtins.bc DEPENDS ${layers}
  COMMAND ${GYRE_LLVM}/bin/llvm-link --suppress-warnings --disable-verify /dev/null ${overrides}
          -o ${share}/builtins.bc)

# The cache of compiled kernels is keyed by this file.
set(parts share/gyre/core.bc share/gyre/builtins.bc libexec/gyre-compiler)
add_custom_command(OUTPUT ${share}/compiler.sha256 WORKING_DIRECTORY ${CMAKE_BINARY_DIR}
  DEPENDS ${share}/core.bc ${share}/builtins.bc gyre_compiler_process
  COMMAND ${CMAKE_COMMAND} -E sha256sum ${parts} > ${share}/compiler.sha256)
add_custom_target(gyre_compiler ALL DEPENDS ${share}/compiler.sha256)

install(FILES ${share}/core.bc ${share}/builtins.bc ${share}/compiler.sha256 DESTINATION share/gyre)
install(DIRECTORY ${share}/include DESTINATION share/gyre)

add_subdirectory(gnu)
