# shellcheck shell=bash
# What the compiler's scripts of cases share. Such a script takes LOCKSTEP-CC and CASE, sources this, which moves it to an
# empty folder with a space in its name, and ends with run_case.
set -Eeuo pipefail

program=$1
case=$2
work=$(mktemp -d "${TMPDIR:-/tmp}/lockstep test-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'echo "${0##*/}: line $LINENO failed" >&2' ERR
cd "$work"
mkdir temporary
export TMPDIR=$work/temporary LOCKSTEP_CACHE_DIR=$work/cache

cc() { "$program" "$@"; }

# refuses TEXT ARGUMENT...: the build must fail, and say TEXT.
refuses() {
  if cc "${@:2}" 2>said || ! grep -qF -- "$1" said; then
    echo "expected '$1' from: ${*:2}" >&2
    cat said >&2
    return 1
  fi
}

# says COUNT PATTERN: the file `said` has just that many such lines.
says() {
  if [ "$(grep -c -- "$2" said)" != "$1" ]; then
    echo "expected $1 of: $2" >&2
    cat said >&2
    return 1
  fi
}

run_case() {
  "test_$case"
  [ -z "$(ls -A temporary)" ]
}
