#!/bin/bash
# Runs workloads on collectors at two sizes, and prints how CPU time per byte allocated grows from the
# smaller to the larger. A size multiplies both a workload's length and its live data, so that figure
# should stay near 1; caches and a fixed nursery explain some growth. More than LIMIT times is printed in
# bold, and so is a failed run. Exits 1 if a run fails.
# Usage: [COLLECTORS=...] [WORKLOADS=...] [SCALES='0.1 1'] [LIMIT=2.5] scaling.sh [--write]
# It takes about two minutes, and ten times as long with SCALES='1 10'. --write puts the table into
# docs/workloads.md.
set -euo pipefail
# shellcheck source=benchmarks/workloads.sh
source "$(dirname "$0")/workloads.sh"
# shellcheck source=benchmarks/page.sh
source "$(dirname "$0")/page.sh"
start_benchmark "$@"
read -r small large <<<"${SCALES:-0.1 1}"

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
    for scale in $small $large; do
        read -ra parameters <<<"$(parameters_at "$workload" "$scale" | xargs) ${unpaced[$workload]:-}"
        run_workload "$collector" "$workload" "${parameters[@]}" 2>/dev/null || (($? == 1)) ||
            echo '{"status": "refused"}'
    done
}

growth() {
    jq -rs -L "$(dirname "$0")" --argjson limit "${LIMIT:-2.5}" 'include "pairs";
        if any(.status != "ok") then "**failed**"
        else map(.cpu_ns / .allocated_bytes) | .[1] / .[0] |
            if . > $limit then "**\(ratio_text)**" else ratio_text end end'
}

# nogc would run out of memory.
read -ra collectors <<<"${COLLECTORS:-$(built_collectors | grep -vx nogc | xargs)}"
{
    printf '| From %s to %s times the default size |' "$small" "$large"
    # shellcheck disable=SC2016 # the backticks are Markdown
    printf ' `%s` |' "${collectors[@]}"
    printf '\n|---|%s\n' "$(printf -- '--:|%.0s' "${collectors[@]}")"
    for workload in ${WORKLOADS:-$("$gclab" list workloads --json | jq -r '.[].name')}; do
        row="| \`$workload\` |"
        for collector in "${collectors[@]}"; do
            row+=" $(measure "$collector" "$workload" | growth) |"
        done
        echo "$row"
    done
    measured_on
} >"$scratch/table.md"
show_table workloads.md scaling <"$scratch/table.md"
! grep -q failed "$scratch/table.md"
