find_package(Python3 REQUIRED)

function(add_install_test name selection)
  add_test(NAME install.${name} COMMAND Python3::Interpreter -B -m unittest ${selection}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(install.${name} PROPERTIES
                       ENVIRONMENT "GYRE_BUILD=${CMAKE_BINARY_DIR};PYTHONPATH=../tools")
endfunction()

add_install_test(prefix test_install.Prefix)
add_install_test(package test_install.Package)
add_install_test(manual test_manual)
add_install_test(labs test_labs.Labs)
add_install_test(labs.hardware test_labs.HardwareSolutions)
set_tests_properties(install.package install.labs.hardware PROPERTIES LABELS long)
