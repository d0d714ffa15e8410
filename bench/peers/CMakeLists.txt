# Drivers for the peers that come as packages. This is a project of its own; see bench/classic.py.
cmake_minimum_required(VERSION 4.4)
project(strider_peers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_library(galib ga)
if(galib)
  add_executable(galib-onemax galib_onemax.cpp)
  target_link_libraries(galib-onemax PRIVATE ${galib})
endif()

find_library(pagmo pagmo)
find_library(boost_serialization boost_serialization)
if(pagmo AND boost_serialization)
  foreach(job rastrigin fronts)
    add_executable(pagmo-${job} pagmo_${job}.cpp)
    target_link_libraries(pagmo-${job} PRIVATE ${pagmo} ${boost_serialization})
  endforeach()
endif()
