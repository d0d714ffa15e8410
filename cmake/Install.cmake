# cmake --install, the package that find_package(strider) reads, and the Debian package.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/strider)

# The headers that the manual names.
set(gp_headers gp/strider.hpp gp/app/job.hpp gp/app/page.hpp gp/core/error.hpp gp/core/files.hpp
  gp/operators/breeding.hpp gp/operators/crowding.hpp gp/operators/hypervolume.hpp
  gp/operators/nondominated.hpp gp/operators/selection.hpp
  gp/operators/survival.hpp gp/picture/painter.hpp gp/picture/scene.hpp gp/problems/problems.hpp
  gp/problems/scanner.hpp gp/problems/space/space.hpp gp/problems/tree_problem.hpp gp/search/check_moves.hpp)
set(sim_headers sim/entrant.hpp sim/episode.hpp sim/language.hpp sim/scoring.hpp
  sim/walker_file.hpp sim/walker_problem.hpp)
set(render_headers render/export.hpp render/walker_report.hpp render/window.hpp)

# Installs these headers, and those that they include.
function(strider_install_headers)
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting header)
    list(APPEND done ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/strider/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} included REGEX "^#include \"")
    list(TRANSFORM included REPLACE "^#include \"([^\"]*)\".*" "\\1")
    list(APPEND waiting ${included})
    list(REMOVE_ITEM waiting ${done})
  endwhile()
endfunction()

# Each component is exported apart, so that strider::gp needs neither Box2D nor SFML.
function(strider_install component)
  install(TARGETS strider_${component} ${ARGN} EXPORT ${component}-targets
    OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/strider)
  install(EXPORT ${component}-targets NAMESPACE strider:: DESTINATION ${package_folder})
  strider_install_headers(${${component}_headers})
endfunction()

strider_install(gp)
if(STRIDER_WALKER)
  strider_install(sim strider_untimed_box2d)
  strider_install(render)
  install(TARGETS strider)
  set(help ${PROJECT_BINARY_DIR}/cli/strider)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(FILES ${help}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${help}.bash DESTINATION ${share}/bash-completion/completions RENAME strider)
  install(FILES ${help}.fish DESTINATION ${share}/fish/vendor_completions.d)
  install(FILES ${help}.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _strider)
endif()
install(DIRECTORY docs examples walkers TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)

configure_package_config_file(cmake/striderConfig.cmake.in striderConfig.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(striderConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/GpDependencies.cmake ${PROJECT_BINARY_DIR}/striderConfig.cmake
  ${PROJECT_BINARY_DIR}/striderConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The strider developers")
set(CPACK_PACKAGE_DESCRIPTION "The strider command, and the C++23 library under it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
# Video, and what a program needs to link the library.
set(recommended ffmpeg pkg-config libboost-iostreams-dev libbox2d-dev libcairo2-dev
  libcereal-dev libcsv-dev libfmt-dev libopenmpi-dev libpcg-cpp-dev libsfml-dev
  libtomlplusplus-dev libx11-dev libxxhash-dev
  liblzma-dev libzstd-dev)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
