find_library(ELF_LIBRARY elf REQUIRED)
find_library(DWARF_LIBRARY dw REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

add_library(gyre_compiler_client STATIC binary.cpp cache.cpp compile.cpp elf_file.cpp gnu_binary.cpp
                                        manifest.cpp printf.cpp protocol.cpp source_map.cpp
                                        spirv_module.cpp)
target_link_libraries(gyre_compiler_client PRIVATE gyre_spec gyre_support
                                                   nlohmann_json::nlohmann_json ${ELF_LIBRARY}
                                                   ${DWARF_LIBRARY})
