# shellcheck shell=bash
# What the scripts share: installing what is missing, building, and from jdks.sh, finding JDKs.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

source "$root/scripts/jdks.sh"

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Prints the comment at the top of the running script, and exits, if any argument asks for help.
offer_help() {
  local argument
  for argument; do
    if [[ $argument == -h || $argument == --help ]]; then
      sed -n '2,/^[^#]/s/^# \?//p' "$0"
      exit 0
    fi
  done
}

# Installs those of the packages that are missing. Each is given as "package:file", where the file
# is a command or a path that shows that we have it, however it was installed.
install_packages() {
  local entry file missing=() sudo=()
  for entry; do
    file=${entry#*:}
    command -v "$file" >/dev/null || [[ $file == /* && -e $file ]] || missing+=("${entry%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0

  command -v apt-get >/dev/null ||
    die "please install your system's equivalents of these Debian packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo. Please have root install: ${missing[*]}"
    sudo=(sudo)
  fi
  echo "Installing missing packages: ${missing[*]}"
  [[ -n ${apt_is_updated:-} ]] || "${sudo[@]}" apt-get update -qq
  apt_is_updated=true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# For the library and the launcher.
install_build_tools() {
  [[ -z ${JAVA_HOME:-} || -x $JAVA_HOME/bin/javac ]] || die "JAVA_HOME '$JAVA_HOME' is not a JDK"
  # Debian's own are too old. CMake checks the versions.
  { command -v cmake && command -v "${CXX:-c++}"; } >/dev/null ||
    die "please install GCC 16 and CMake 4.4, or later ones"
  install_packages ninja-build:ninja libboost-dev:/usr/include/boost/outcome.hpp \
    binutils:strip "default-jdk-headless:${JAVA_HOME:+$JAVA_HOME/bin/}javac"
}

# For the whole product: also the hotprims command, the jar and the man pages.
install_product_tools() {
  install_build_tools
  install_packages pkgconf:pkg-config libcli11-dev:/usr/include/CLI \
    libdeflate-dev:/usr/include/libdeflate.h libelf-dev:/usr/include/libelf.h \
    libssl-dev:/usr/include/openssl libutf8proc-dev:/usr/include/utf8proc.h nlohmann-json3-dev:/usr/include/nlohmann \
    help2man:help2man lowdown:lowdown
}

# For the tests and the benchmarks too.
install_test_tools() {
  install_product_tools
  install_packages libgtest-dev:/usr/include/gtest libgmock-dev:/usr/include/gmock \
    libbenchmark-dev:/usr/include/benchmark junit4:/usr/share/java/junit4.jar \
    libhamcrest-java:/usr/share/java/hamcrest.jar libguava-java:/usr/share/java/guava.jar \
    libdisruptor-java:/usr/share/java/disruptor.jar librx-java:/usr/share/java/rxjava.jar \
    liblogback-java:/usr/share/java/logback-classic.jar spin:spin \
    libreactive-streams-java:/usr/share/java/reactive-streams.jar \
    libnetty-java:/usr/share/java/netty-common.jar libjetty9-java:/usr/share/java/jetty9-io.jar \
    libgoogle-gson-java:/usr/share/java/gson.jar faketime:faketime \
    bash-completion:/usr/share/bash-completion/bash_completion zsh:zsh \
    libzip-dev:/usr/include/zip.h libtomcat9-java:/usr/share/java/tomcat9-catalina.jar
  # musl-gcc runs the system's own compiler, whichever builds the rest.
  install_packages musl-tools:musl-gcc g++:/usr/bin/g++
  # The audit is tested on real JNI libraries, and on one that is linked for other processors.
  install_packages clang:clang lld:ld.lld libjna-java:/usr/share/java/jna.jar \
    liblz4-java:/usr/share/java/lz4-java.jar libsnappy-java:/usr/share/java/snappy-java.jar \
    libnetty-tcnative-java:/usr/share/java/netty-tcnative.jar \
    libxerial-sqlite-jdbc-java:/usr/share/java/sqlite-jdbc.jar
}

# Usage: configure_preset PRESET [CMAKE_OPTION...]
configure_preset() {
  cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}

# Usage: build_preset PRESET [CMAKE_OPTION...]
build_preset() {
  configure_preset "$@"
  (cd "$root" && cmake --build --preset "$1")
}

can_get_compilers() {
  [[ $(uname -m) == x86_64 ]] && find_conda >/dev/null
}

# Usage: find_portable_compiler x86_64|aarch64
# Sets `compiler` to one from conda-forge that builds for glibc 2.17 on that processor.
find_portable_compiler() {
  local folder=$downloads/gcc-for-$1 platform=linux-${1/x86_64/64}
  can_get_compilers || die "that needs a compiler from conda-forge: x86-64, and micromamba, mamba or conda"
  compiler=$folder/bin/$1-conda-linux-gnu-g++
  [[ ! -x $compiler ]] || return 0
  install_from_conda "$folder" "gxx_impl_$platform>=15" "sysroot_$platform=2.17"
  # It would write its own folder into our files, as a place to look for libraries.
  find "$folder/lib/gcc" -name specs -exec sed -i -E 's/-rpath [^}]*//' {} +
}

# Usage: build_with_jar PRESET [CMAKE_OPTION...]
# The jar gets its library for aarch64 too, if there is a compiler to be had.
build_with_jar() {
  local compiler other=()
  if can_get_compilers; then
    find_portable_compiler aarch64
    other=("-DHOTPRIMS_OTHER_CXX=$compiler" "-DHOTPRIMS_OTHER_TREE=$build/library-for-aarch64")
  fi
  build_preset "$@" "${other[@]}"
}

build_everything() {
  install_test_tools
  build_with_jar release -DBUILD_TESTING=ON
}

run_jar() {
  "$(find_jdk)/bin/java" -jar "$build/java/hotprims-$1.jar" "${@:2}"
}
