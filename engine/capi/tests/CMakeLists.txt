# A project that uses hitlane as any other would. It runs the example and the tests: under AddressSanitizer, or in a
# cross build under the toolchain's emulator.
cmake_minimum_required(VERSION 3.20)
project(hitlane_tests LANGUAGES C)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror)

add_subdirectory(.. hitlane)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  # AddressSanitizer does not see what the library itself reads, and valgrind does.
  add_executable(filters filters.c)
  target_link_libraries(filters PRIVATE hitlane::shared)
  add_test(NAME filters COMMAND valgrind --quiet --error-exitcode=1 --leak-check=full $<TARGET_FILE:filters>)

  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 11)
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_program(include include.cpp hitlane::shared)
  # It asks the sanitizer how much memory is in use.
  add_program(events events.c hitlane::shared)
  add_test(NAME targets COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/targets.cmake)
endif()

add_program(menu ../examples/menu.c hitlane::static)
set_tests_properties(menu PROPERTIES
  PASS_REGULAR_EXPRESSION "^at 130, 135: Play, 10, 15 from its corner\nactivated Play\nQuit is missed: a clip hides it there\n$")
foreach(name bindings bulk edits files gestures paths queries refusals releases snapshots world)
  add_program(${name} ${name}.c hitlane::shared)
endforeach()
