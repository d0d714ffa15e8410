cmake_minimum_required(VERSION 4.4)
project(strider VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Genetic programming and local search, with walkers in Box2D")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "strider needs GCC 16, and ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and use a new build folder.")
endif()

# As a part of another project, strider builds what that machine has the libraries for.
if(NOT PROJECT_IS_TOP_LEVEL)
  find_package(box2d 2.4 QUIET)
  find_package(SFML 2.5 QUIET COMPONENTS graphics)
endif()
if(PROJECT_IS_TOP_LEVEL OR box2d_FOUND)
  set(with_walker ON)
endif()
if(PROJECT_IS_TOP_LEVEL OR SFML_FOUND)
  set(with_window ON)
endif()

option(STRIDER_WALKER "Build the walker and the strider command (needs Box2D)" ${with_walker})
option(STRIDER_WINDOW "Build the replay window (needs SFML); files export without it" ${with_window})
option(STRIDER_MPI "Spread islands over MPI ranks, if MPI is found" ON)
option(STRIDER_TESTS "Build the tests and the examples" OFF)
option(STRIDER_BENCH "Build the benchmarks" OFF)
option(STRIDER_WERROR "Treat warnings as errors" OFF)
set(STRIDER_SANITIZE "" CACHE STRING "Sanitizers, such as thread or address,undefined")

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(gp)
if(STRIDER_WALKER)
  # Another project builds these only if it uses them.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(on_demand EXCLUDE_FROM_ALL)
  endif()
  add_subdirectory(sim ${on_demand})
  add_subdirectory(render ${on_demand})
  add_subdirectory(cli ${on_demand})
  if(STRIDER_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
  endif()
  if(STRIDER_BENCH)
    add_subdirectory(bench)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
