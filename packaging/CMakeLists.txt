# What an install has beside the programs and libraries, and the Debian package of it all.
find_package(Python3 REQUIRED)
set(top ${CMAKE_SOURCE_DIR})

install(DIRECTORY ${top}/spec/presets ${top}/examples DESTINATION share/gyre USE_SOURCE_PERMISSIONS)
install(TARGETS gyre-demo gyre-launch gyre-vector-add DESTINATION bin)
install(DIRECTORY ${top}/docs DESTINATION share/doc/gyre)
install(FILES ${top}/README.md ${top}/CHANGELOG.md ${top}/LICENSE ${top}/NOTICE
        DESTINATION share/doc/gyre)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(gyre-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES gyre-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gyre-config-version.cmake
        DESTINATION lib/cmake/gyre)
configure_file(gyre.pc.in gyre.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gyre.pc DESTINATION lib/pkgconfig)

add_custom_command(OUTPUT gyre.1 DEPENDS gyre manual_page.py VERBATIM
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_page.py $<TARGET_FILE:gyre> gyre.1)
add_custom_target(gyre_manual_page ALL DEPENDS gyre.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gyre.1 DESTINATION share/man/man1)

configure_file(finish.cmake.in finish.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/finish.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Gyre project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "SIMT RISC-V GPU, with OpenCL and CUDA, in simulation")
set(CPACK_PACKAGE_DESCRIPTION "The RTL, its simulators, the driver, the compiler and the tools.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The programs that Gyre starts, and a library that dpkg-shlibdeps does not always find.
cmake_path(GET SPIRV_TRANSLATOR FILENAME translator)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-19, g++, gcc-riscv64-unknown-elf, ${translator}, spirv-tools, verilator, zlib1g-dev, libllvm19")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb-multiarch, ocl-icd-opencl-dev, python3-venv")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsystemc-dev, openfpgaloader, slurm-client")
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
include(CPack)
