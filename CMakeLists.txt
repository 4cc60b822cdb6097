cmake_minimum_required(VERSION 3.25)
project(gyre VERSION 0.1.0 LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
# Each target is one translation unit, since most of the time of the compiler and of clang-tidy goes
# into headers. Names that are local to a file must therefore differ within a target.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(GYRE_GENERATED ${CMAKE_BINARY_DIR}/generated)

add_compile_options(-O2 -Wall -Wextra)
include_directories(${CMAKE_SOURCE_DIR} ${GYRE_GENERATED})
find_package(fmt REQUIRED)
enable_testing()

foreach(part spec support compiler kernel-runtime sim/model sim/lockstep sim/rtl sim/board
             sim/systemc driver tools examples packaging)
  add_subdirectory(${part})
endforeach()
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(ci)
endif()
