#!/usr/bin/env bash
# What `gclab run` adds to a run: a tiny run through gclab, against its runner started directly.
# Usage: run-overhead.sh [ROUNDS]
set -euo pipefail
build=${GCLAB_BUILD:-$(dirname "$0")/../build}
rounds=${1:-201}

microseconds() {
    local start=${EPOCHREALTIME//[.,]/}
    "$@" >/dev/null
    echo $((${EPOCHREALTIME//[.,]/} - start))
}

for ((round = 0; round < rounds; round++)); do
    whole=$(microseconds "$build/gclab" run -c sgen -w binary-trees --param depth=4 --json)
    alone=$(microseconds "$build/runners/sgen.builtin" --workload binary-trees --param depth=4 --counters auto)
    echo $((whole - alone))
done | jq -rs 'sort | "gclab run adds \(.[length / 2 | floor] / 1000) ms (median of \(length) pairs)"'
