#!/usr/bin/env bash
# Fails if a stored format changes. released.sha256 pins a sample of each, so a sample cannot change with its format.
# Usage: formats.sh LOCKSTEP DATA-FOLDER
set -euo pipefail
pins=$(realpath "$(dirname "$0")/released.sha256")
lockstep=$(realpath "$1")
data=$(realpath "$2")
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/../cli/expect.sh"

(cd "$data" && sha256sum --check --quiet "$pins")

# The differential kit's own tests read and write its recording.
mapfile -t proofs < <(grep -o '[^ ]*\.proof\..*' "$pins")
[ ${#proofs[@]} -gt 0 ]
for proof in "${proofs[@]}"; do
  problem=$data/${proof%.proof.*}.problem.json
  expect 0 out '^accepted' "$lockstep" verify "$problem" "$data/$proof"
  expect 0 out '' "$lockstep" prove "$problem" -o "written.${proof##*.}"
  same "written.${proof##*.}" "$data/$proof"
done

# The first point's y is even. At the second, y is 1, which leaves (1 - x1) (1 - x0).
expect 0 out '' "$lockstep" machine eval "$data"/stored/{below-and-odd,xy.points}.json
[ "$(tr -d ' \n' <out)" = '[[0,0,0,0],[183,164,120,48]]' ]

sum=("$data"/stored/below-and-odd{.json,.sum.json})
expect 0 out '^accepted' "$lockstep" machine verify "${sum[@]}" "$data/stored/below-and-odd.sum-proof.json"
expect 0 out '' "$lockstep" machine prove "${sum[@]}"
same out "$data/stored/below-and-odd.sum-proof.json"
