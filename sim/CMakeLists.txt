find_package(box2d REQUIRED)
if(NOT box2d_VERSION MATCHES "^2\\.4\\.")
  message(FATAL_ERROR "strider needs Box2D 2.4, and found ${box2d_VERSION}. "
                      "Box2D 3 has another interface and another solver.")
endif()

add_library(strider_sim STATIC)
add_library(strider::sim ALIAS strider_sim)
strider_sources(strider_sim EXCLUDE untimed_box2d)
target_link_libraries(strider_sim PUBLIC strider::gp box2d::box2d)

add_library(strider_untimed_box2d OBJECT untimed_box2d.cpp)
add_library(strider::untimed_box2d ALIAS strider_untimed_box2d)
target_link_libraries(strider_untimed_box2d PUBLIC box2d::box2d)
