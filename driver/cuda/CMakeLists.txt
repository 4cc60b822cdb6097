add_library(gyre_cuda SHARED
  allocations.cpp copies.cpp errors.cpp faults.cpp launches.cpp memory.cpp programs.cpp properties.cpp
  runtime.cpp streams.cpp symbols.cpp textures.cpp)
target_link_libraries(gyre_cuda PRIVATE gyre_driver_core)
target_link_options(gyre_cuda PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS gyre_cuda DESTINATION lib)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*.h)
foreach(header ${headers})
  configure_file(include/${header} ${CMAKE_BINARY_DIR}/share/gyre/cuda/${header} COPYONLY)
endforeach()
install(DIRECTORY include/ DESTINATION share/gyre/cuda)
