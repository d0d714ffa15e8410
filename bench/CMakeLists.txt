# Each source is one program: episode.cpp becomes bench_episode.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  strider_warnings(bench_${name})
  target_link_libraries(bench_${name} PRIVATE strider::render strider::untimed_box2d)
endforeach()
