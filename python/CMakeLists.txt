find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3.1 CONFIG REQUIRED)

pybind11_add_module(strider_python NO_EXTRAS)
strider_sources(strider_python)
target_link_libraries(strider_python PRIVATE strider::render strider::untimed_box2d)
target_link_options(strider_python PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS strider_python DESTINATION strider COMPONENT python EXCLUDE_FROM_ALL)

# With PYTHONPATH=build/python, the package runs from the build folder.
set(package ${CMAKE_CURRENT_BINARY_DIR}/strider)
set_target_properties(strider_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS strider/*.py)
foreach(module ${modules})
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()
