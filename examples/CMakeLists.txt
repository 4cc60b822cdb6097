add_subdirectory(host)
include(host/embed.cmake)
include(gyre_cc.cmake)

add_executable(gyre-vector-add vector_add/main.cpp)
gyre_embed_kernels(gyre-vector-add vector_add/vector_add.cl)

add_executable(gyre-launch launch/main.cpp)
target_link_libraries(gyre-launch PRIVATE gyre_host)

add_executable(gyre-demo demo/main.cpp)
gyre_embed_kernels(gyre-demo demo/scene.cl)

add_executable(gyre-rotate rotate/main.cpp)
gyre_embed_kernels(gyre-rotate rotate/rotate.cl)

add_executable(gyre-textured-scene textured_scene/main.cpp)
gyre_embed_kernels(gyre-textured-scene textured_scene/scene.cl)

add_test(NAME examples.vector_add COMMAND gyre run -- $<TARGET_FILE:gyre-vector-add>)
add_test(NAME examples.demo COMMAND gyre run -- $<TARGET_FILE:gyre-demo> demo.png)
add_test(NAME examples.rotate COMMAND gyre run -- $<TARGET_FILE:gyre-rotate> rotated.png)
add_test(NAME examples.textured_scene COMMAND gyre run -- $<TARGET_FILE:gyre-textured-scene> scene.png)

add_subdirectory(cuda)
add_subdirectory(plain)

set(kernel ${CMAKE_CURRENT_SOURCE_DIR}/vector_add/vector_add.cl)
set(header ${GYRE_GENERATED}/vector_add_kernels.h)
add_custom_command(OUTPUT ${header} DEPENDS ${kernel} gyre gyre_compiler
                   COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/cache
                           $<TARGET_FILE:gyre> cc ${kernel} -o ${header})
add_executable(gyre-systemc-platform systemc/main.cpp ${header}
                                     ${CMAKE_SOURCE_DIR}/soc/launcher/gyre_launcher.c)
target_include_directories(gyre-systemc-platform PRIVATE ${CMAKE_SOURCE_DIR}/soc/launcher)
target_link_libraries(gyre-systemc-platform PRIVATE gyre_systemc)
add_test(NAME examples.systemc COMMAND gyre-systemc-platform)
