find_package(Catch2 2 REQUIRED)
find_package(Python3 REQUIRED)

add_library(gyre_test_main STATIC main.cpp)
target_compile_options(gyre_test_main PRIVATE -O0)
target_link_libraries(gyre_test_main PUBLIC Catch2::Catch2)

# Runs a module, class or method of Python's unittest from the current folder. PYTHON is the
# command to use in place of the usual interpreter.
function(add_python_test name selection)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" PYTHON)
  if(NOT arg_PYTHON)
    set(arg_PYTHON Python3::Interpreter)
  endif()
  add_test(NAME ${name} COMMAND ${arg_PYTHON} -B -m unittest ${selection}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "GYRE_BUILD=${CMAKE_BINARY_DIR};PYTHONPATH=${CMAKE_SOURCE_DIR}/tests/tools")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
