#!/usr/bin/env bash
# Runs the lockstep program as a user would. Usage: command_line.sh PROGRAM DATA [sanitized]
set -euo pipefail
lockstep=$(realpath "$1")
known=$(realpath "$2")/assist/recursion-recorded
problem=$known.problem.json
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"

expect 0 out '^lockstep [0-9]+\.[0-9]+\.[0-9]+$' "$lockstep" --version
for command in devices prove verify compare bench; do
  expect 0 out '--backend' "$lockstep" "$command" --help
done
expect 2 err 'Usage' "$lockstep"
expect 2 err 'PROBLEM' "$lockstep" prove
expect 2 err 'opencl' "$lockstep" prove "$problem" --backend opencl

expect 0 out 'claimed_sum' "$lockstep" prove "$problem"
same out "$known.proof.json"
for form in json bin; do
  expect 0 out '' "$lockstep" prove "$problem" -o "a proof.$form"
  same "a proof.$form" "$known.proof.$form"
  expect 0 out '^accepted$' "$lockstep" verify "$problem" <(cat "a proof.$form")
done
expect 0 out 'claimed_sum' env OMP_NUM_THREADS=4 OMP_THREAD_LIMIT=2 KMP_WARNINGS=0 "$lockstep" prove "$problem" --backend cpu
same out "$known.proof.json"
expect 1 err 'round 0' "$lockstep" verify "$problem" "${known/recorded/shard}.proof.json"
expect 2 err 'absent.json: cannot read' "$lockstep" verify "$problem" absent.json
expect 2 err '/dev/zero: larger than the limit' "$lockstep" prove /dev/zero
expect 0 out 'baseline .* (same as|verified)' "$lockstep" compare "$problem"
expect 0 out '"median_ms":[0-9].*"backend":"cpu".*"device":' "$lockstep" bench "$problem" --json --backend cpu

# A backend or ISA that is asked for by name is never replaced.
expect 0 out 'auto takes cpu \(baseline\)' env CUDA_VISIBLE_DEVICES= LOCKSTEP_BACKEND=auto LOCKSTEP_CPU_ISA=baseline "$lockstep" devices
expect 3 err 'cuda is not available: .' env CUDA_VISIBLE_DEVICES= "$lockstep" prove "$problem" --backend cuda
expect 3 err 'cuda is not available: .' env CUDA_VISIBLE_DEVICES= LOCKSTEP_BACKEND=cuda "$lockstep" verify "$problem" "a proof.bin"
expect 0 out 'claimed_sum' env CUDA_VISIBLE_DEVICES= LOCKSTEP_BACKEND=cuda "$lockstep" prove "$problem" --backend auto
expect 2 err 'LOCKSTEP_CPU_ISA' env LOCKSTEP_CPU_ISA=neon "$lockstep" prove "$problem"
expect 2 err 'LOCKSTEP_BACKEND' env LOCKSTEP_BACKEND=metal "$lockstep" devices
if ldd "$lockstep" | grep -E 'libcuda|libnvrtc'; then fail "it needs a CUDA library to start"; fi

# A failure loses nothing.
echo precious | tee kept.json >expected
expect 2 err 'expected: not valid JSON' "$lockstep" prove expected -o kept.json
expect 2 err 'kept.json: cannot write' bash -c 'ulimit -f 1; exec "$@"' - "$lockstep" prove "$problem" -o kept.json
same kept.json expected
[ -z "$(find . -name '.lockstep-*')" ] || fail "a temporary file was left"
cp "$problem" own.json
expect 2 err 'overwrite the problem' "$lockstep" prove own.json -o ./own.json
ln -s kept.json link.json
expect 0 out '' "$lockstep" prove "$problem" -o link.json
same kept.json "$known.proof.json"
expect 2 err 'No space left' "$lockstep" prove "$problem" -o /dev/full
expect 2 err 'No space left' bash -c 'exec "$@" >/dev/full' - "$lockstep" --version
# shellcheck disable=SC2016 # The inner shell expands it.
expect 2 err 'Broken pipe' bash -c 'exec > >(true); wait $!; exec "$@"' - "$lockstep" prove "$problem"

[ "${3:-}" != sanitized ] || exit 0 # AddressSanitizer needs terabytes of address space.
capped() { bash -c 'ulimit -v 2000000; exec "$@"' - "$lockstep" "$@"; }
expect 0 out 'accepted' capped verify "$problem" "a proof.bin"
head -c 20000000 /dev/zero | tr '\0' '[' >deep.json
expect 2 err 'levels of nesting' capped prove deep.json
