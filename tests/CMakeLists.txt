find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(strider_tests)
strider_sources(strider_tests EXCLUDE ^fuzz/)
# Tests spend their time in the libraries, and compile three times as fast like this.
target_compile_options(strider_tests PRIVATE -O0)
target_link_libraries(strider_tests PRIVATE
  strider::render strider::untimed_box2d GTest::gmock_main nlohmann_json::nlohmann_json)
add_dependencies(strider_tests strider strider_help cartpole knapsack)
if(STRIDER_WINDOW)
  set_source_files_properties(render/window_test.cpp PROPERTIES COMPILE_DEFINITIONS STRIDER_WINDOW)
endif()
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
  "STRIDER_COMMAND=\"$<TARGET_FILE:strider>\";STRIDER_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
set_source_files_properties(package/package_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "STRIDER_CMAKE=\"${CMAKE_COMMAND}\";STRIDER_COMPILER=\"${CMAKE_CXX_COMPILER}\"")

# scripts/fuzz builds this, with Clang.
add_executable(strider_fuzz EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(strider_fuzz PRIVATE strider::sim -fsanitize=fuzzer)

include(GoogleTest)
gtest_discover_tests(strider_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600
  TEST_FILTER -Slow*)
# These build all of strider again, so they run only with: scripts/test -C Full
add_test(NAME Slow COMMAND strider_tests --gtest_filter=Slow* CONFIGURATIONS Full)
set_tests_properties(Slow PROPERTIES TIMEOUT 1800 RUN_SERIAL ON)
