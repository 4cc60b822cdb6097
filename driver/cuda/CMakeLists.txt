add_library(gyre_cuda SHARED
  allocations.cpp copies.cpp errors.cpp faults.cpp launches.cpp memory.cpp programs.cpp properties.cpp
  runtime.cpp streams.cpp symbols.cpp textures.cpp)
target_link_libraries(gyre_cuda PRIVATE gyre_driver_core)
target_link_options(gyre_cuda PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS gyre_cuda DESTINATION lib)

set(folder ${CMAKE_BINARY_DIR}/share/gyre/cuda)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*.h)
foreach(header ${headers})
  configure_file(include/${header} ${folder}/${header} COPYONLY)
endforeach()

# Where NVIDIA's toolkit is installed too, Clang would otherwise find its headers for these.
foreach(absent cooperative_groups.h cub/cub.cuh cublas.h cublas_v2.h cuComplex.h cuda_bf16.h cuda_fp16.h
               cuda_gl_interop.h cuda_profiler_api.h cudnn.h cufft.h curand.h curand_kernel.h
               cusolverDn.h cusparse.h mma.h nvrtc.h thrust/device_vector.h thrust/host_vector.h)
  file(CONFIGURE OUTPUT ${folder}/${absent} CONTENT "#error \"Gyre lacks <${absent}>\"\n")
endforeach()
install(DIRECTORY ${folder} DESTINATION share/gyre)
