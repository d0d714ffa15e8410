cmake_minimum_required(VERSION 4.4)
project(knapsack LANGUAGES CXX)

if(NOT TARGET strider::gp)
  find_package(strider REQUIRED)
endif()

add_executable(knapsack knapsack.cpp)
target_link_libraries(knapsack PRIVATE strider::gp)
