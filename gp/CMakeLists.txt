include(../cmake/GpDependencies.cmake)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(HIGHWAY_HEADERS hwy/highway.h REQUIRED)
find_path(NANOFLANN_HEADERS nanoflann.hpp REQUIRED)

strider_library(gp)
target_include_directories(strider_gp PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/strider>)
target_include_directories(strider_gp SYSTEM PRIVATE ${HIGHWAY_HEADERS} ${NANOFLANN_HEADERS})
target_compile_features(strider_gp PUBLIC cxx_std_23)
# A fused multiply-add rounds once, so results would differ from one processor to the next.
target_compile_options(strider_gp PUBLIC -ffp-contract=off)
# The search loops are templates in the user's own code, and crawl if no build type is chosen.
target_compile_options(strider_gp PUBLIC $<$<CONFIG:>:-O2>)
target_link_libraries(strider_gp
  PUBLIC cereal::cereal fmt::fmt Threads::Threads
  PRIVATE Boost::iostreams PkgConfig::strider_gp_libraries ${CSV_LIBRARY}
          "$<BUILD_INTERFACE:CLI11::CLI11;Eigen3::Eigen;nlohmann_json::nlohmann_json>")

# Reports work offline, so their style, their script and Chart.js are embedded.
find_file(STRIDER_CHART_JS NAMES chart.umd.min.js chart.min.js PATHS ${CMAKE_SYSTEM_PREFIX_PATH}
  PATH_SUFFIXES share/javascript/chart.js DOC "Chart.js 3 or later, as one file" REQUIRED)
file(READ app/report/page.css style)
file(READ app/report/page.js script)
file(READ ${STRIDER_CHART_JS} chart_library)
configure_file(app/report/page_assets.cpp.in page_assets.cpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  app/report/page.css app/report/page.js ${STRIDER_CHART_JS})
target_sources(strider_gp PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)

set(toolchain ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS
  "STRIDER_VERSION=\"${PROJECT_VERSION}\";STRIDER_TOOLCHAIN=\"${toolchain}\"")

if(STRIDER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(STRIDER_MPI AND MPI_CXX_FOUND)
  target_link_libraries(strider_gp PRIVATE MPI::MPI_CXX)
  set_source_files_properties(run/cluster.cpp PROPERTIES COMPILE_DEFINITIONS STRIDER_HAS_MPI)
  set(STRIDER_HAS_MPI ON PARENT_SCOPE)
endif()
