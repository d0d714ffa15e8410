cmake_minimum_required(VERSION 4.4)
project(cartpole LANGUAGES CXX)

if(NOT TARGET strider::gp)
  find_package(strider REQUIRED)
endif()

add_executable(cartpole cartpole.cpp)
target_link_libraries(cartpole PRIVATE strider::gp)
