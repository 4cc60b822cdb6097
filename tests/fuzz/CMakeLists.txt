find_package(ZLIB REQUIRED)

# The readers are compiled again here, with the sanitizers. These copies come first in the link.
set(readers compiler/client/binary.cpp compiler/client/elf_file.cpp compiler/client/gnu_binary.cpp
            compiler/client/manifest.cpp compiler/client/source_map.cpp driver/core/arguments.cpp
            driver/uart/frames.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

add_executable(gyre-fuzz binaries_test.cpp damage.cpp frames_test.cpp ${readers})
target_compile_options(gyre-fuzz PRIVATE -O0 -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_compile_definitions(gyre-fuzz PRIVATE GYRE_GNU_BINARY="${CMAKE_BINARY_DIR}/tests/gnu/mixed.elf")
target_link_options(gyre-fuzz PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_link_libraries(gyre-fuzz PRIVATE gyre_driver_core gyre_test_main gyre_test_programs ZLIB::ZLIB)
add_test(NAME fuzz COMMAND gyre-fuzz)
add_test(NAME fuzz.soak COMMAND gyre-fuzz [soak])
set_tests_properties(fuzz.soak PROPERTIES LABELS "long;soak")
