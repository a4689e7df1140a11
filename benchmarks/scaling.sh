#!/bin/bash
# Runs workloads on collectors at several sizes, and prints CPU time per KiB allocated. A size
# multiplies both a workload's length and its live data, so that figure should stay level; caches
# and a fixed nursery explain some growth. More than LIMIT times from one size to the next is
# flagged, and so is a failed run. Exits 1 if anything is flagged.
# Usage: [COLLECTORS=...] [WORKLOADS=...] [SCALES='0.1 1 10'] [LIMIT=2.5] scaling.sh
set -euo pipefail
# shellcheck source=benchmarks/workloads.sh
source "$(dirname "$0")/workloads.sh"

# The parameters that make a workload's size. Any other workload is only run at its defaults.
declare -A scaled=(
    [binary-trees]='depth' [gcbench]='depth array-size'
    [churn]='ops slots large-slots' [queue]='ops length' [graph]='ops vertices'
    [survival]='total lifetime' [lru-cache]='ops capacity keys' [server]='requests users'
    [game-loop]='frames live-heap level-frames' [large-buffers]='ops slots'
    [fragmenter]='round-size' [pinned-io]='ops in-flight' [old-array]='ops slots'
    [finalizers]='ops slots cache-slots' [gcperfsim]='tagb tlgb'
    [producer-consumer]='batches backlog'
)
# Without their waiting, so that the time is all work.
declare -A unpaced=([server]='rate=1e9' [game-loop]='fps=1e6 frame-work=0ms')

parameters_at() {
    "$BUILD/gclab" list "$1" --json | jq -r --arg names "${scaled[$1]:-}" --argjson scale "$2" '
        .params[] | select(.name | IN($names | splits(" "))) | .name + "=" + (
            if .name == "depth" then .default + ($scale | log2 | round)
            elif .kind == "number" then .default * $scale
            else .default * $scale | ceil end | tostring)'
}

measure() {
    local collector=$1 workload=$2 scale parameters
    for scale in ${SCALES:-0.1 1 10}; do
        read -ra parameters <<<"$(parameters_at "$workload" "$scale" | xargs) ${unpaced[$workload]:-}"
        run_workload "$collector" "$workload" "${parameters[@]}" 2>/dev/null || (($? == 1)) ||
            echo '{"status": "refused"}'
    done
}

# nogc is meant to run out of memory.
summarise() {
    jq -rs --argjson limit "${LIMIT:-2.5}" '
        map(select(.collector != "nogc" or .status != "out-of-memory") |
            if .status == "ok" then .cpu_ns * 1024 / .allocated_bytes else .status end) |
        map(if type == "number" then round else . end) + [
            if any(type == "string") then "FLAG: failed"
            elif any(range(1; length) as $i | .[$i] / .[$i - 1]; . > $limit) then "FLAG: grows"
            else empty end] | @tsv'
}

status=0
echo "CPU ns per KiB allocated, at ${SCALES:-0.1 1 10} times the default size"
for workload in ${WORKLOADS:-$("$BUILD/gclab" list workloads --json | jq -r '.[].name')}; do
    for collector in ${COLLECTORS:-$(built_collectors)}; do
        row=$(measure "$collector" "$workload" | summarise)
        printf '%-18s %-12s %s\n' "$workload" "$collector" "$row"
        [[ $row != *FLAG* ]] || status=1
    done
done
exit "$status"
