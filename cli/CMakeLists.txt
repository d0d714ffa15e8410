add_executable(strider)
strider_sources(strider)
target_link_libraries(strider PRIVATE strider::render strider::untimed_box2d)
