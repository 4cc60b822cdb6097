target_sources(gyre PRIVATE profile.cpp)

add_library(gyre_profile STATIC diagnosis.cpp kernels.cpp page.cpp summary.cpp traces.cpp)
target_compile_options(gyre_profile PRIVATE -O1)
target_link_libraries(gyre_profile PRIVATE gyre_driver_core gyre_inspect gyre_semantics)
target_link_libraries(gyre PRIVATE gyre_profile)
gyre_share(${CMAKE_CURRENT_SOURCE_DIR}/page page)
