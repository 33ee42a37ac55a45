# A project that uses hitlane as any other would. It runs the example and the tests under AddressSanitizer.
cmake_minimum_required(VERSION 3.20)
project(hitlane_tests LANGUAGES C CXX)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

add_subdirectory(.. hitlane)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(menu ../examples/menu.c hitlane::static)
set_tests_properties(menu PROPERTIES
  PASS_REGULAR_EXPRESSION "^at 130, 135: Play, 10, 15 from its corner\nactivated Play\nQuit is missed: a clip hides it there\n$")
add_program(include include.cpp hitlane::shared)
foreach(name edits queries files events gestures refusals)
  add_program(${name} ${name}.c hitlane::shared)
endforeach()
