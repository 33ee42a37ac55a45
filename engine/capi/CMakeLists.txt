# Builds the library with cargo, and defines hitlane::static and hitlane::shared. Use it with add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(hitlane LANGUAGES C)
include(cmake/RustTarget.cmake)

set(HITLANE_CARGO_PROFILE release CACHE STRING "The cargo profile that hitlane is built with")
set(HITLANE_CARGO_TARGET_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where cargo puts what it builds")
set(HITLANE_RUST_TARGET "" CACHE STRING "The Rust target triple. If it is empty, it follows CMake's toolchain")
find_program(HITLANE_CARGO cargo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_package(Threads REQUIRED)

execute_process(COMMAND ${HITLANE_CARGO} -vV OUTPUT_VARIABLE about_cargo COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "host: ([^\r\n]+)" _ "${about_cargo}")
set(host ${CMAKE_MATCH_1})
set(target ${HITLANE_RUST_TARGET})
if(NOT target)
  hitlane_rust_target(target ${host})
endif()

set(folder ${HITLANE_CARGO_TARGET_DIR})
set(cross_flags)
if(NOT target STREQUAL host)
  string(APPEND folder /${target})
  set(cross_flags --target ${target})
  # Cargo would link with the host's `cc`. For Microsoft's and Apple's targets it finds the right linker itself.
  if(NOT target MATCHES "msvc|apple")
    set(link_flags)
    if(CMAKE_C_COMPILER_TARGET)
      string(APPEND link_flags "'-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}',")
    endif()
    if(CMAKE_SYSROOT)
      string(APPEND link_flags "'-Clink-arg=--sysroot=${CMAKE_SYSROOT}',")
    endif()
    list(APPEND cross_flags
      --config "target.${target}.linker='${CMAKE_C_COMPILER}'" --config "target.${target}.rustflags=[${link_flags}]")
  endif()
endif()
string(REGEX REPLACE "^dev$" debug profile_folder ${HITLANE_CARGO_PROFILE})
string(APPEND folder /${profile_folder})
hitlane_library_names(${target} static shared import)
list(TRANSFORM static PREPEND ${folder}/)
list(TRANSFORM shared PREPEND ${folder}/)
list(TRANSFORM import PREPEND ${folder}/)

add_custom_target(hitlane_cargo
  COMMAND ${HITLANE_CARGO} build --locked --profile ${HITLANE_CARGO_PROFILE} --target-dir ${HITLANE_CARGO_TARGET_DIR}
    ${cross_flags}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  BYPRODUCTS ${static} ${shared} ${import}
  USES_TERMINAL VERBATIM)

add_library(hitlane::static STATIC IMPORTED GLOBAL)
add_library(hitlane::shared SHARED IMPORTED GLOBAL)
set_target_properties(hitlane::static PROPERTIES IMPORTED_LOCATION ${static})
set_target_properties(hitlane::shared PROPERTIES
  IMPORTED_LOCATION ${shared} IMPORTED_IMPLIB "${import}" IMPORTED_NO_SONAME TRUE)
foreach(library hitlane::static hitlane::shared)
  target_include_directories(${library} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
  add_dependencies(${library} hitlane_cargo)
endforeach()

# What Rust's standard library needs from the system.
if(WIN32)
  target_link_libraries(hitlane::static INTERFACE ntdll userenv ws2_32)
else()
  target_link_libraries(hitlane::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()
