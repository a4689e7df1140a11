#!/usr/bin/env bash
# What `gclab run` adds to a run: a tiny run through gclab, against its runner started directly.
# Usage: run-overhead.sh [--write] [ROUNDS]. It takes a few seconds. --write puts the result into
# docs/measuring/command-times.md.
set -euo pipefail
# shellcheck source=benchmarks/page.sh
source "$(dirname "$0")/page.sh"
start_benchmark "$@"
rounds=${arguments[0]:-201}

microseconds() {
    local start=${EPOCHREALTIME//[.,]/}
    "$@" >/dev/null || return
    echo $((${EPOCHREALTIME//[.,]/} - start))
}

{
    for ((round = 0; round < rounds; round++)); do
        whole=$(microseconds "$gclab" run -c sgen -w binary-trees --param depth=4 --json)
        alone=$(microseconds "${gclab%/*}/runners/sgen.builtin" --workload binary-trees --param depth=4 --counters auto)
        echo $((whole - alone))
    done | jq -rs 'sort |
        "`gclab run` adds \(.[length / 2 | floor] / 100 | round / 10) ms to a run, as the median of \(length) pairs."'
    measured_on
} >"$scratch/table.md"
show_table measuring/command-times.md run-overhead <"$scratch/table.md"
