# Sourced by the other scripts: the Debian packages that each job needs, and how to get them.
# GCC 16 and CMake 4.4 are not among them, since Debian 12 and 13 have older ones.

build_packages=(
  binutils libc6-dev ninja-build pkg-config
  libboost-dev libbox2d-dev libcereal-dev libcli11-dev libeigen3-dev libfmt-dev libpcg-cpp-dev
  libboost-iostreams-dev libhwy-dev libnanoflann-dev libtomlplusplus-dev libxxhash-dev
  nlohmann-json3-dev libbz2-dev liblzma-dev libzstd-dev
  libcairo2-dev fonts-dejavu-core libcsv-dev libjs-chart.js
)
window_packages=(libsfml-dev libx11-dev libgl1-mesa-dri)
video_packages=(ffmpeg)
mpi_packages=(libopenmpi-dev openmpi-bin)
test_packages=(libgtest-dev libgmock-dev "${video_packages[@]}" chromium graphviz xdotool xvfb
  dpkg-dev file git groff-base python3 python3-sympy texlive-latex-base bzip2 xz-utils zstd)
fuzz_packages=(clang-22 libclang-rt-22-dev libgtest-dev libgmock-dev)
lint_packages=(clang-format-22 clang-tidy-22 libga-dev libpagmo-dev) # the peers' drivers are linted too
newest_packages=(jq libx11-dev)
# These are conda-forge's. SFML 3 has another interface.
conda_packages=(cairo cereal cli11 eigen fmt gtest libboost-devel libhwy nanoflann nlohmann_json
  openmpi "sfml<3" tomlplusplus xxhash)
# Also conda-forge's, since Debian 12 lacks some and has old versions of the rest.
python_packages=("python>=3.14" "pybind11>=3.1" "scikit-build-core>=1.1" mypy numpy pandas pip pytest
  ruff scikit-learn)
python_tools=$PWD/build/python-tools

need_python_tools() {
  [[ ! -e $python_tools/bin/ruff ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba on the PATH, to install: ${python_packages[*]}" >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$python_tools" --override-channels \
    --channel conda-forge "${python_packages[@]}"
}

# The flag that gives Clang's tools the standard library of GCC 16.
gcc_library_flag() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

# Installs those of the named packages that are missing, or says what to install.
need_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [[ -e build/CMakeCache.txt ]] ||
      echo "This is not a Debian system. If the build fails, install its equivalents of: $*" >&2
    return
  fi
  local installed package missing=() elevate=()
  installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || elevate=(sudo)
  if ! { "${elevate[@]}" apt-get update -qq &&
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}"; } >&2; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}
