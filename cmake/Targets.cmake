# Settings that every target of this project shares.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and the scan reads every file twice
# So that the libraries can go into a shared one, such as the Python module, and still inline.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

if(STRIDER_SANITIZE)
  add_compile_options(-fsanitize=${STRIDER_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${STRIDER_SANITIZE})
endif()

# Declares the static library strider_NAME, which users know as strider::NAME.
function(strider_library name)
  add_library(strider_${name} STATIC)
  add_library(strider::${name} ALIAS strider_${name})
  set_target_properties(strider_${name} PROPERTIES EXPORT_NAME ${name})
  strider_sources(strider_${name} ${ARGN})
endfunction()

# Gives a target every source below the current folder, less those that match EXCLUDE.
function(strider_sources target)
  cmake_parse_arguments(arg "" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  target_sources(${target} PRIVATE ${sources})
  strider_warnings(${target})
  # The files of a folder are compiled as one, since most of a file's time goes into the headers
  # that they share. Highway includes a file again for each width of vector, so those stay apart.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  list(FILTER sources EXCLUDE REGEX "(kernels|blocks)\\.cpp$")
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(strider_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${STRIDER_WERROR}>:-Werror>)
endfunction()
