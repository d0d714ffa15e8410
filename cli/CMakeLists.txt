add_executable(strider)
strider_sources(strider)
target_link_libraries(strider PRIVATE strider::render strider::untimed_box2d)

# The command writes its own man page and completion scripts.
add_custom_command(OUTPUT strider.1 strider.bash strider.fish strider.zsh DEPENDS strider
  COMMAND strider man > strider.1
  COMMAND strider completion bash > strider.bash
  COMMAND strider completion fish > strider.fish
  COMMAND strider completion zsh > strider.zsh)
add_custom_target(strider_help ALL DEPENDS strider.1)
