# shellcheck shell=bash
# What the tests of the lockstep program share. They source it, which moves them to an empty folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

fail() {
  echo "line ${BASH_LINENO[-2]}: $1" >&2
  cat out err >&2
  exit 1
}

# expect STATUS FILE PATTERN COMMAND...: FILE is out or err. A command that succeeds says nothing on standard error.
expect() {
  local status=0
  "${@:4}" >out 2>err || status=$?
  [ "$status" = "$1" ] || fail "exit status $status, not $1"
  [ -z "$3" ] || grep -Eq -- "$3" "$2" || fail "no '$3' in $2"
  [ "$1" != 0 ] || [ ! -s err ] || fail "output on standard error"
}

same() { cmp "$1" "$2" || fail "$1 is not $2"; }
