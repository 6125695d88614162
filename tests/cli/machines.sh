#!/usr/bin/env bash
# `lockstep machine`, as a user runs it. Usage: machines.sh LOCKSTEP
set -euo pipefail
lockstep=$1
examples=$(cd "$(dirname "$0")/../../examples/machines" && pwd)
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"
export LOCKSTEP_CACHE_DIR=$work/cache
less=$examples/less-than.json
points=$examples/xy.points.json

# At the second point only x = 00 is below y = 01, which gives (1 - x1) (1 - x0) with X^4 = 3.
expect 0 out '' "$lockstep" machine eval "$less" "$points"
[ "$(tr -d ' \n' <out)" = '[[1,0,0,0],[183,164,120,48]]' ] || fail 'wrong values'
mv out by_table
expect 0 out '' "$lockstep" machine eval "$less" "$points" --compile
same out by_table
[ -n "$(find cache -type f)" ] || fail 'no entry in the cache'
expect 3 err 'needs lockstep-cc' env LOCKSTEP_PREFIX=. "$lockstep" machine eval "$less" "$points" --compile --backend cpu

accepts() { expect 0 out '^accepted' "$lockstep" machine run "$examples/$1.json" "${@:2}"; }
rejects() { expect 1 out '^rejected' "$lockstep" machine run "$examples/$1.json" "${@:2}"; }
for x in 0 1 2 3 7; do
  for y in 0 1 2 3 4 8; do
    if ((x < y)); then accepts less-than x=$x y=$y; else rejects less-than y=$y x=$x; fi
    if ((x + 1 == y)); then accepts successor x=$x y=$y; else rejects successor x=$x y=$y; fi
    if ((x + y == 4)); then accepts adder x=$x y=$y sum=4; else rejects adder x=$x y=$y sum=4; fi
    if ((x + 1 == 3 && 3 < y)); then accepts jagged row=$x index=3 current=1 next=$y; else rejects jagged row=$x index=3 current=1 next=$y; fi
  done
done
accepts less-than x=0xfffffffffffffffe y=18446744073709551615 --layers 70
rejects successor x=1 y=0b11 --layers 3
diff - out <<'END' || fail 'wrong table'
layer  x  y  state
0      1  1  1 -> fail
1      0  1  fail -> fail
2      0  0  fail -> fail
rejected in state fail
END

refused_words() { expect 2 err "$1" "$lockstep" machine run "$less" "${@:2}"; }
refused_words 'y: the input is missing' x=1
refused_words 'x=2: the input is given more than once' x=1 x=2 y=3
refused_words 'z=1: the machine has no such input' x=1 y=1 z=1
refused_words 'x: expected NAME=NUMBER' x y=1
for word in -1 '' 1.5 18446744073709551616; do refused_words "x=$word: expected a whole number" "x=$word" y=1; done
refused_words 'the word 9 needs 4, not 3' x=5 y=9 --layers 3
refused_words 'past the limit of 65536' x=5 y=9 --layers 65537
refused_words 'layers -1: expected a whole number' x=5 y=9 --layers=-1

# refused_machine MESSAGE SED-SCRIPT, and the same for points.
refused_machine() {
  tr -d ' \n' <"$less" | sed "$2" >bad.json
  expect 2 err "bad.json: $1" "$lockstep" machine draw bad.json
}
refused_machine 'transitions: expected 4 rows, one for each symbol, found 3' 's/\[1,1\],//'
refused_machine 'transitions\[1\]: expected 2 entries' 's/\[1,1\]/[1]/'
refused_machine 'transitions\[1\]\[1\]: state 2 is out of range' 's/\[1,1\]/[1,2]/'
refused_machine 'transitions\[1\]\[0\]: -1 is negative' 's/\[1,1\]/[-1,1]/'
refused_machine 'initial: state 2 is out of range' 's/"initial":0/"initial":2/'
refused_machine 'accept\[0\]: state 64 is out of range' 's/"accept":\[1\]/"accept":[64]/'
refused_machine 'inputs\[1\]: the name repeats that of inputs\[0\]' 's/"y"/"x"/'
refused_machine 'inputs\[1\]: the name is empty' 's/"y"/""/'
refused_machine 'inputs: a machine has from 1 to 8 inputs, not 9' 's/"y"/"1","2","3","4","5","6","7","8"/'
refused_machine 'inputs: a machine has from 1 to 8 inputs, not 0' 's/"x","y"//'
refused_machine 'states: a machine has from 1 to 64 states, not 65' 's/"states":2/"states":65/'
refused_machine 'accept: the key is missing' 's/accept/accepts/'
refused_points() {
  tr -d ' \n' <"$points" | sed "$2" >bad.json
  expect 2 err "bad.json: $1" "$lockstep" machine eval "$less" bad.json --compile
}
refused_points 'points\[1\].x: expected 2 coordinates, one for each layer, found 1' 's/\[1,2,3,4\],//'
refused_points 'points\[1\].x\[0\]: an extension element has four parts' 's/1,2,3,4/1,2,3/'
refused_points 'points\[1\].x\[0\]\[0\]: 2130706433 is outside the field' 's/1,2,3,4/2130706433,2,3,4/'
refused_points 'points\[1\].y: the key is missing' 's/"y"/"z"/2'
refused_points 'points\[1\].x: the key appears more than once' 's/"y"/"x":[],"y"/2'
refused_points 'points\[1\]: the machine has no input "z"' 's/"y"/"z":[],"y"/2'
refused_points 'field: expected a known field' 's/koala/panda/'
refused_points 'layers: 65537 is past the limit' 's/"layers":2/"layers":65537/'
expect 2 err 'larger than the limit of 128 MiB' "$lockstep" machine eval "$less" /dev/zero

echo '{"field": "baby-bear", "layers": 3, "points": []}' >none.json
expect 0 out '^\[\]$' "$lockstep" machine eval "$less" none.json

# Names stay text.
cat >odd.json <<'END'
{"inputs": ["\"]; evil [label=\"\\N&lt;\n\u001b", "a=b é\\"], "states": 2, "initial": 1, "accept": [0],
 "transitions": [[0, 0], [null, 0], [0, null], [null, 1]]}
END
expect 0 out '' "$lockstep" machine run odd.json $'"]; evil [label="\\N&lt;\n\e=0' 'a=b é\=1'
! grep -q $'\e' out || fail 'a control character was printed'
expect 0 out '' "$lockstep" machine draw odd.json
diff - out <<'END' || fail 'wrong diagram'
digraph machine {
  rankdir=LR;
  label="A symbol has a bit of: \"]; evil [label=\"\\N&amp;lt;␊␛, a=b é\\\nA symbol without an arrow fails.";
  start [shape=point];
  0 [shape=doublecircle];
  1 [shape=circle];
  start -> 1;
  0 -> 0 [label="00 10"];
  1 -> 0 [label="00 01"];
  1 -> 1 [label="11"];
}
END
if command -v dot >/dev/null; then
  [ "$(dot -Tplain out | grep -c '^node')" = 3 ] || fail 'Graphviz reads another graph'
fi
