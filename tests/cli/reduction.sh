#!/usr/bin/env bash
# Runs the lockstep program on reductions. Usage: reduction.sh PROGRAM DATA [sanitized]
set -euo pipefail
lockstep=$(realpath "$1")
data=$(realpath "$2")
known=$data/reduce/two-rounds
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"

# changed PERL: the known problem, after that code has changed $p.
changed() {
  perl -MJSON::PP -0777 -ne 'my $p = decode_json($_); '"$1"'; print encode_json($p)' "$known.problem.json" >"${2:-p.json}"
}
# data_file PERL: the seed's data, after that code has changed @q. The padding's first position is $padding.
data_file() {
  perl -MJSON::PP -0777 -ne 'my $p = decode_json($_); my $prime = 2130706433; my (@q, $padding);
    for my $c (0 .. $#{$p->{heights}}) {
      my $zero = grep { $_ == $c } @{$p->{padding_columns}};
      for (1 .. $p->{heights}[$c]) {
        $padding //= @q if $zero;
        push @q, $zero ? 0 : (@q + 1) * (@q + $p->{dense}{seed}) % $prime;
      }
    }
    '"$1"'; print pack "V*", @q' "$known.problem.json" >"in here/q.bin"
}
proves() {
  expect 0 out 'dense_value' "$lockstep" prove "${1:-p.json}"
  same out "$known.proof.json"
  expect 0 out '^accepted, and dense_value is confirmed' "$lockstep" verify "${1:-p.json}" "$known.proof.json"
}
refuses() {
  expect 2 err "$1" "$lockstep" prove "${2:-p.json}" -o never.json
  [ ! -e never.json ] || fail "a proof was written"
}

proves "$known.problem.json"
expect 0 out 'baseline .* (same as|verified)' "$lockstep" compare "$known.problem.json"
expect 0 out '"median_ms":[0-9].*"scratch_bytes":[1-9].*"assist_ms":[0-9].*"read_ms":[0-9]' \
  "$lockstep" bench "$known.problem.json" --json
expect 2 err 'JSON only' "$lockstep" prove "$known.problem.json" -o proof.bin
expect 1 err . "$lockstep" verify "$known.problem.json" "$data/assist/recursion-recorded.proof.json"
expect 1 err . "$lockstep" verify "$known.problem.json" "$data/reduce/area-16.proof.json"

# shellcheck disable=SC2016 # Perl expands these.
{
  changed 'delete @$p{qw(layout column_claims)}' && proves
  changed 'delete @$p{qw(heights padding_columns)}' && proves
  changed '$p->{dense}{seed}++' && refuses 'column_claims\[[0-9]+\]: the claim does not match the data'
  expect 1 err 'dense_value is not' "$lockstep" verify p.json "$known.proof.json"
  changed 'pop @{$p->{column_claims}}' && refuses 'claims for [0-9]+ columns'
  changed '$p->{heights} = [1]' && refuses 'below 2'
  changed '$p->{heights} = [1 << 29, 1]' && refuses 'above the limit of 2\^29'
  changed '$p->{heights}[0] = (1 << @{$p->{z_row}}) + 1' && refuses 'column 0 has a height'
  changed '$p->{dense} = {}' && refuses '"seed" or "file"'

  mkdir "in here"
  changed '$p->{dense} = {file => "q.bin", form => "montgomery"}' "in here/p.json"
  data_file '$_ = ($_ << 32) % $prime for @q' && proves "in here/p.json"
  changed '$p->{dense} = {file => "q.bin", form => "canonical"}' "in here/p.json"
  data_file '' && proves "in here/p.json"
  expect 2 err 'overwrite the data' "$lockstep" prove "in here/p.json" -o "in here/q.bin"
  data_file 'push @q, 0' && refuses 'wrong size' "in here/p.json"
  data_file '$q[3] = $prime' && refuses 'word 3 .* outside the field' "in here/p.json"
  data_file '$q[$padding] = 1' && refuses 'lies in padding column' "in here/p.json"
  rm "in here/q.bin"
  refuses 'q.bin: cannot read' "in here/p.json"
  expect 2 err 'q.bin: cannot read' "$lockstep" verify "in here/p.json" "$known.proof.json"
  expect 0 out '^the sumchecks hold' "$lockstep" verify --sumchecks-only "in here/p.json" "$known.proof.json"
  ! grep -q accepted out || fail "it says accepted"
  expect 1 err . "$lockstep" verify --sumchecks-only "in here/p.json" "$data/reduce/area-16.proof.json"
}

[ "${3:-}" != sanitized ] || exit 0 # AddressSanitizer needs terabytes of address space.
expect 3 err '[0-9]{10} bytes' bash -c 'ulimit -v 1000000; exec "$@"' - "$lockstep" prove --backend cpu \
  "$data/reduce/core-shard.problem.json"
