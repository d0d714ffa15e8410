add_executable(strider)
strider_sources(strider)
target_link_libraries(strider PRIVATE strider::sim strider::untimed_box2d)
