# What a program needs to link strider::gp. The build and the installed package both read this.

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS iostreams)
find_package(cereal REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(strider_gp_libraries REQUIRED IMPORTED_TARGET
  cairo-svg cairo-png liblzma libxxhash libzstd tomlplusplus)
