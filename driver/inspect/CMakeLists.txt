find_package(nlohmann_json 3 REQUIRED)

add_library(gyre_inspect STATIC inspect.cpp)
target_link_libraries(gyre_inspect PRIVATE gyre_driver_core gyre_model nlohmann_json::nlohmann_json)
