#!/usr/bin/env bash
# Runs the program on emulated processors without AVX-512, and without AVX2. Usage: older_processors.sh PROGRAM DATA
set -euo pipefail
command -v qemu-x86_64 >/dev/null || exit 77
known=$2/assist/bb-medium
export LOCKSTEP_BACKEND=cpu LOCKSTEP_CPU_ISA=

for case in Haswell:avx2:avx512 Nehalem:baseline:avx2; do
  IFS=: read -r processor best lacking <<<"$case"
  emulated=(qemu-x86_64 -cpu "$processor" "$1")
  CUDA_VISIBLE_DEVICES='' "${emulated[@]}" devices | grep "auto takes cpu ($best)"
  "${emulated[@]}" prove "$known.problem.json" | cmp - "$known.proof.json"
  status=0
  LOCKSTEP_CPU_ISA=$lacking "${emulated[@]}" prove "$known.problem.json" || status=$?
  [ "$status" = 3 ]
done
