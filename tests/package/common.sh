# shellcheck shell=bash
# What the tests of packages share. They source it, which moves them to an empty folder with a space in its name.
set -Eeuo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$here/../..
# shellcheck disable=SC2034 # The tests use it.
cmake=${CMAKE:-cmake}
work=$(mktemp -d "${TMPDIR:-/tmp}/lockstep package-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'echo "${0##*/}: line $LINENO failed" >&2' ERR
cd "$work"

# Commits the checkout, as it is now, to the repository at file://$work/repository.
make_repository() {
  command -v git >/dev/null || exit 77
  mkdir repository
  tar -C "$checkout" --exclude=./build --exclude=./.git --exclude=./bindings/rust/target -cf - . | tar -C repository -xf -
  git -C repository init --quiet --initial-branch=main
  git -C repository add --all
  git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet --no-gpg-sign -m 'Add Lockstep'
}
