find_package(box2d REQUIRED)
if(NOT box2d_VERSION MATCHES "^2\\.4\\.")
  message(FATAL_ERROR "strider needs Box2D 2.4, and found ${box2d_VERSION}. "
                      "Box2D 3 has another interface and another solver.")
endif()

strider_library(sim EXCLUDE untimed_box2d)
target_link_libraries(strider_sim PUBLIC strider::gp box2d::box2d)

# The gallery is embedded, so that the command finds it wherever it is copied to.
function(strider_embed entries pattern)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
  foreach(file ${files})
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND all "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(${entries} "${all}" PARENT_SCOPE)
endfunction()
strider_embed(walkers walkers/*.txt)
strider_embed(bodies walkers/bodies/*.toml)
configure_file(gallery_texts.cpp.in gallery_texts.cpp @ONLY)
target_sources(strider_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gallery_texts.cpp)

add_library(strider_untimed_box2d OBJECT untimed_box2d.cpp)
add_library(strider::untimed_box2d ALIAS strider_untimed_box2d)
set_target_properties(strider_untimed_box2d PROPERTIES EXPORT_NAME untimed_box2d)
target_link_libraries(strider_untimed_box2d PUBLIC box2d::box2d)
