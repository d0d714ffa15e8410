find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(strider_tests)
strider_sources(strider_tests)
# Tests spend their time in the libraries, and compile three times as fast like this.
target_compile_options(strider_tests PRIVATE -O0)
target_link_libraries(strider_tests PRIVATE
  strider::render strider::untimed_box2d GTest::gmock_main nlohmann_json::nlohmann_json)
add_dependencies(strider_tests strider)
if(STRIDER_WINDOW)
  set_source_files_properties(render/window_test.cpp PROPERTIES COMPILE_DEFINITIONS STRIDER_WINDOW)
endif()
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
  "STRIDER_COMMAND=\"$<TARGET_FILE:strider>\";STRIDER_SOURCE=\"${PROJECT_SOURCE_DIR}\"")

include(GoogleTest)
gtest_discover_tests(strider_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
