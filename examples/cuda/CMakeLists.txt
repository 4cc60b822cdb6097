# Users build these themselves, with `gyre cc NAME.cu -o NAME`.
if(NOT BUILD_TESTING)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu)
find_program(NVCC nvcc PATHS /usr/local/cuda/bin)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  gyre_cc(${name} SOURCES ${source} FLAGS -O1 -Wall -Werror DEPENDS course.h)
  list(APPEND programs ${name})
  add_test(NAME examples.cuda.${name} COMMAND ./${name})
  add_test(NAME examples.cuda.${name}.rtl COMMAND gyre run --on rtl -- ./${name})
  if(NVCC)
    add_test(NAME examples.cuda.${name}.nvcc
             COMMAND ${NVCC} --extended-lambda -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${name}.nvcc.o)
  endif()
endforeach()
add_custom_target(gyre_cuda_examples ALL DEPENDS ${programs})
