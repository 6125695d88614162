#!/usr/bin/env bash
# Fails if the C ABI is not the one in released.c. Usage: symbols.sh LIBLOCKSTEP.SO C-COMPILER
set -euo pipefail
cd "$(dirname "$0")"

"$2" -std=c99 -pedantic-errors -I../../include -fsyntax-only released.c
readelf --dynamic "$1" | grep 'soname: \[liblockstep\.so\.1\]'

# Each symbol with its version, which is the heading that it stands under.
released=$(awk '$2 == "----" { version = $3 }
  /^extern / { for (i = 4; i <= NF; ++i) print substr($i, 1, length($i) - 1) "@@" version }
  /^[a-z].* lockstep_[a-z_]+\(/ { sub(/\(.*/, ""); print $NF "@@" version }' released.c | sort)
diff <(echo "$released") <(nm --dynamic --defined-only "$1" | awk '$2 != "A" { print $3 }' | sort)

declared_in_rust=$(sed -nE 's/^    pub (fn|static) (\w+).*/\2/p' ../../bindings/rust/lockstep-sys/src/lib.rs | sort)
diff <(echo "$declared_in_rust") <(grep -v ^CUDA_ <<<"$released" | cut -d@ -f1 | sort)
