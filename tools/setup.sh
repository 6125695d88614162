# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share. They source it. It writes only to standard error.

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)

# install_missing WHAT:PACKAGE...: WHAT is a command, an absolute path, or a header in angle brackets.
install_missing() {
  local need what missing=() as_root=()
  for need; do
    what=${need%:*}
    if [[ $what == \<* ]]; then
      printf '#if !__has_include(%s)\n#error\n#endif\n' "$what" | "${CXX:-c++}" -E -x c++ - &>/dev/null && continue
    else
      { command -v "$what" || [[ $what == /* && -e $what ]]; } >/dev/null && continue
    fi
    missing+=("${need##*:}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" = 0 ] || as_root=(sudo)
  if command -v apt-get >/dev/null; then
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || true # One broken source need not stop the others.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" \
      </dev/null >&2 && return 0
  fi
  echo "Lockstep needs these, by Debian's names: ${missing[*]}" >&2
  exit 3
}

# NVIDIA's, even in a shell that has chosen Lockstep's toolkit.
find_nvcc() { { type -ap nvcc /usr/local/cuda/bin/nvcc || true; } | grep -v /lockstep/cuda/ | sed -n 1p | grep .; }

# Prints what the compiler needs of that version of LLVM, as install_missing takes it.
llvm_needs() {
  local folder=/usr/lib/llvm-$1
  echo "$folder/include/llvm/Pass.h:llvm-$1-dev" "$folder/include/clang/AST/AST.h:libclang-$1-dev" \
    "$folder/lib/libclang-cpp.so:libclang-cpp$1-dev" "clang++-$1:clang-$1"
}

# Installs what the build needs, and sets `preset`: LOCKSTEP_PRESET, else gpu where there is nvcc and a GPU, and else cpu.
set_up() {
  local needs=("${CXX:-c++}:g++" cmake:cmake ninja:ninja-build objcopy:binutils git:git
    "<nlohmann/json.hpp>:nlohmann-json3-dev" "<CLI/CLI.hpp>:libcli11-dev" "<boost/test/unit_test.hpp>:libboost-test-dev"
    "<gtest/gtest.h>:libgtest-dev")
  case ${LOCKSTEP_PRESET-} in
    cpu | cpu-clang | gpu | host-loops) preset=$LOCKSTEP_PRESET ;;
    '') if find_nvcc >/dev/null && nvidia-smi -L 2>/dev/null | grep -q '^GPU'; then preset=gpu; else preset=cpu; fi ;;
    *)
      echo "LOCKSTEP_PRESET is '$LOCKSTEP_PRESET': expected 'cpu', 'cpu-clang', 'gpu', 'host-loops', or nothing" >&2
      exit 2
      ;;
  esac
  if [ "$preset" != host-loops ]; then
    read -ra needs <<<"${needs[*]} $(llvm_needs 19)"
    needs+=(/usr/lib/llvm-19/lib/libomp.so:libomp-19-dev /usr/lib/x86_64-linux-gnu/libsleef.so.3:libsleef3
      /usr/lib/x86_64-linux-gnu/openblas-pthread/libopenblas.so.0:libopenblas0-pthread)
  fi
  [ -d "$root/build/cccl" ] || needs+=(pip3:python3-pip)
  install_missing "${needs[@]}"
  "$root/tools/fetch-cccl" >/dev/null
}

# build TARGET: silent if there is nothing to do. The lock lets several commands start at once.
build() {
  local folder=$root/build/$preset
  mkdir -p "$folder"
  (
    flock 9
    if [ ! -f "$folder/build.ninja" ]; then
      echo "Building Lockstep in $folder. The first time takes a while." >&2
      cmake -S "$root" --preset "$preset" --log-level=WARNING >&2 || exit
    fi
    ninja -C "$folder" "$1" |
      sed -u -E '/^ninja: (Entering directory|no work to do)/d; /Re-checking globbed directories/d' >&2
  ) 9>"$folder.lock" </dev/null || exit 3
}
