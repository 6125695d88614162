#!/usr/bin/env bash
# `lockstep machine prove` and its kin, as a user runs them. Usage: machine_sums.sh LOCKSTEP
set -euo pipefail
lockstep=$1
examples=$(cd "$(dirname "$0")/../../examples/machines" && pwd)
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"
cp "$examples/successor.json" machine.json
sum=$examples/successor.sum.json

# y = 1, 5 and 7 follow x = 000, 100 and 110, whose weights at (2, 3, 5) are -8, 16 and -24: the sum is -640 - 24 X.
expect 0 out '"claimed_sum":\[2130705793,2130706409,0,0\]' "$lockstep" machine prove machine.json "$sum"
for proof in proof.json proof.bin; do
  expect 0 out '' "$lockstep" machine prove machine.json "$sum" -o $proof
  expect 0 out '^accepted' "$lockstep" machine verify machine.json "$sum" $proof
  expect 1 err 'final_value is not' "$lockstep" machine verify "$examples/less-than.json" "$sum" $proof
done
expect 0 out 'verified' "$lockstep" machine compare machine.json "$sum"
expect 0 out '"median_ms"' "$lockstep" machine bench machine.json "$sum" --json
expect 2 err 'would overwrite the machine' "$lockstep" machine prove machine.json "$sum" -o machine.json
same machine.json "$examples/successor.json"

changed() {
  sed "$3" "$sum" >changed.json
  expect "$1" err "$2" "$lockstep" machine verify machine.json changed.json proof.json
}
changed 1 'final_value is not' 's/1, 5, 7/1, 5, 6/'
changed 1 'round 0' 's/\[1, 2, 3\]/[1, 2]/'
changed 1 'the problem has 4 rounds' 's/"layers": 3/&, "bits": 4/'
changed 2 'changed.json: .*the word 8 does not fit 3 bits' 's/1, 5, 7/1, 5, 8/'
changed 2 '2 words for 3 weights' 's/1, 5, 7/1, 5/'
changed 2 'inputs.y: expected either' 's/"words"/"word"/'
changed 2 'no input "z"' 's/"x":/"z": {}, &/'
changed 2 'more than once' 's/"x":/"x": {}, &/'
changed 2 'layers: .*past the limit of 1024' 's/"layers": 3/"layers": 1025/'
