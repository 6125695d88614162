# shellcheck shell=bash
# What the toolkit's scripts of cases share.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/compiler/cases.sh
source "$here/../compiler/cases.sh"

lockstep() { "${program%/*}/lockstep" "$@"; }
# shellcheck disable=SC2034 # The cases use it.
toolkit=$(lockstep env printenv CUDA_HOME)

# needs COMMAND...: skips the case unless all are there.
needs() { for each; do command -v "$each" >/dev/null || exit 77; done; }

# Shows what a command printed only if it fails.
quietly() { "$@" &>log || { cat log && return 1; }; }
