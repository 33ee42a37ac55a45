# Builds the library with cargo, and defines hitlane::static and hitlane::shared. Use it with add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(hitlane LANGUAGES C)

set(HITLANE_CARGO_PROFILE release CACHE STRING "The cargo profile that hitlane is built with")
set(HITLANE_CARGO_TARGET_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where cargo puts what it builds")
find_program(HITLANE_CARGO cargo REQUIRED)
find_package(Threads REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder ${HITLANE_CARGO_PROFILE})
set(folder ${HITLANE_CARGO_TARGET_DIR}/${profile_folder})
set(static ${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}hitlane_capi${CMAKE_STATIC_LIBRARY_SUFFIX})
set(shared ${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}hitlane_capi${CMAKE_SHARED_LIBRARY_SUFFIX})

add_custom_target(hitlane_cargo
  COMMAND ${HITLANE_CARGO} build --locked --profile ${HITLANE_CARGO_PROFILE} --target-dir ${HITLANE_CARGO_TARGET_DIR}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  BYPRODUCTS ${static} ${shared}
  USES_TERMINAL VERBATIM)

add_library(hitlane::static STATIC IMPORTED GLOBAL)
add_library(hitlane::shared SHARED IMPORTED GLOBAL)
set_target_properties(hitlane::static PROPERTIES IMPORTED_LOCATION ${static})
set_target_properties(hitlane::shared PROPERTIES
  IMPORTED_LOCATION ${shared} IMPORTED_IMPLIB ${shared}.lib IMPORTED_NO_SONAME TRUE)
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
