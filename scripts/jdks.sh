# shellcheck shell=bash
# Finding JDKs, and getting the missing ones into the user's cache folder. None is installed.

downloads=${XDG_CACHE_HOME:-${HOME:-${build:?}}/.cache}/hotprims

lts_releases=(8 11 17 21 25)
# shellcheck disable=SC2034 # It is for the scripts.
newer_releases=(22 23 24 26 27 28)
last_on_conda=25

# JAVA_HOME, or else the JDK whose javac is on PATH.
find_jdk() {
  local javac
  javac=$(readlink -f "$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}javac")")
  echo "${javac%/bin/javac}"
}

release_of() {
  "$1/bin/java" -version 2>&1 | sed -nE 's/.*version "(1\.)?([0-9]+).*/\2/p'
}

find_conda() {
  command -v micromamba || command -v mamba || command -v conda
}

# Usage: install_from_conda FOLDER PACKAGE...
install_from_conda() {
  local conda
  conda=$(find_conda) ||
    die "getting ${*:2} from conda-forge needs micromamba, mamba or conda on PATH"
  echo "Installing ${*:2} from conda-forge in $1"
  rm -rf "$1"
  "$conda" create -q -y -p "$1" --override-channels -c conda-forge "${@:2}" >/dev/null ||
    die "$conda could not install ${*:2} from conda-forge"
}

# Usage: unpack_from_debian FOLDER SUITE ARCHITECTURE PACKAGE...
# The packages come from DEBIAN_MIRROR, or else the mirror that this system uses. apt checks their
# signatures. Unless FOLDER exists already, it appears whole or not at all.
unpack_from_debian() {
  local folder=$1 work=$1.part keys=/usr/share/keyrings/debian-archive-keyring.gpg mirror file link
  [[ ! -d $folder ]] || return 0
  install_packages apt:apt-get "debian-archive-keyring:$keys"
  # shellcheck disable=SC2016 # The field is apt's to expand.
  mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
  [[ -n $mirror ]] || die "apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR"

  echo "Unpacking ${*:4} from Debian $2 in $folder"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,root}
  echo "deb [arch=$3 signed-by=$keys] $mirror $2 main" >"$work/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$work/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$work"
    -o APT::Architecture="$3" -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none)
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" download "${@:4}") ||
    die "could not get ${*:4} from Debian $2"
  for file in "$work"/*.deb; do dpkg-deb --extract "$file" "$work/root"; done

  # Debian keeps a JDK's settings in /etc, behind links.
  find "$work/root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$work/root$(readlink "$link")" "$link"
  done
  mv "$work/root" "$folder"
  rm -rf "$work"
}

# Usage: find_jdks RELEASE...
# Sets `jdks` to their homes. Those from Debian unstable run only under with_newer_libc.
find_jdks() {
  local found release home
  found=$(find_jdk)
  jdks=()
  for release; do
    home=$downloads/jdks/$release
    if [[ $(release_of "$found") == "$release" ]]; then
      home=$found
    elif ((release > last_on_conda)); then
      unpack_from_debian "$home" unstable "$(dpkg --print-architecture)" \
        "openjdk-$release-"{jre,jdk}-headless
      home=$(echo "$home/usr/lib/jvm/java-$release-openjdk-"*)
    elif [[ ! -x $home/bin/java ]]; then
      install_from_conda "$home" "openjdk=$release"
    fi
    home=$(readlink -f "$home/bin/java")
    jdks+=("${home%/bin/java}")
  done
}

# Usage: with_newer_libc COMMAND...
# Runs it in a private mount namespace, where Debian unstable's glibc covers the system's.
with_newer_libc() {
  local libraries as_root=()
  unpack_from_debian "$downloads/libc" unstable "$(dpkg --print-architecture)" libc6
  libraries=/usr/lib/$(uname -m)-linux-gnu
  ((EUID == 0)) || as_root=(--map-root-user)
  # shellcheck disable=SC2016 # The arguments are the inner shell's to expand.
  unshare --mount "${as_root[@]}" bash -ec \
    'mount -t overlay -o "lowerdir=$1$2:$2" overlay "$2"; exec "${@:3}"' \
    with_newer_libc "$downloads/libc" "$libraries" "$@"
}

# Sets `arm_root` to a folder with Debian 12's JDK 17 for aarch64 and all that it needs to run, and
# `arm_jdk` to that JDK's home.
find_arm_jdk() {
  arm_root=$downloads/jdks/17-arm64
  unpack_from_debian "$arm_root" bookworm arm64 openjdk-17-jre-headless libc6 libgcc-s1 \
    libstdc++6 zlib1g
  # shellcheck disable=SC2034 # It is for the caller.
  arm_jdk=$arm_root/usr/lib/jvm/java-17-openjdk-arm64
}

# Sets `arguments` to the script's arguments, with --all-jdks replaced by the five homes.
expand_all_jdks() {
  local argument
  arguments=()
  for argument; do
    if [[ $argument == --all-jdks ]]; then
      find_jdks "${lts_releases[@]}"
      arguments+=("${jdks[@]}")
    else
      arguments+=("$argument")
    fi
  done
}
