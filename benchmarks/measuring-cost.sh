#!/usr/bin/env bash
# What recording events and reading counters costs, against a runner whose observer does nothing.
# Usage: measuring-cost.sh [ROUNDS [COLLECTOR [WORKLOAD...]]]
set -euo pipefail
build=${GCLAB_BUILD:-$(dirname "$0")/../build}
rounds=${1:-21}
collector=${2:-sgen}
workloads=("${@:3}")
((${#workloads[@]})) || workloads=(binary-trees churn queue graph)
cmake --build "$build" --target "runner-$collector" "unmeasured-$collector" >&2
cpu=$(awk '/^Cpus_allowed_list/ { n = split($2, ids, /[,-]/); print ids[n] }' /proc/self/status)
messages=$(mktemp)
trap 'rm -f "$messages"' EXIT

# wall_ns is the third word of the last message, a struct run_end of 328 bytes.
wall_ns() {
    "$@" --cpus "$cpu" --fd 3 3>"$messages"
    tail -c 312 "$messages" | od -An -tu8 -N8
}

# compare ARGUMENTS...: prints [measured, unmeasured] for each round, alternating which goes first.
compare() {
    local measured=("$build/runners/$collector.builtin" --counters auto "$@")
    local unmeasured=("$build/tests/runner/unmeasured-$collector" --counters off "$@")
    local round with without
    for ((round = 0; round < rounds; round++)); do
        ((round % 2)) || with=$(wall_ns "${measured[@]}")
        without=$(wall_ns "${unmeasured[@]}")
        ((round % 2 == 0)) || with=$(wall_ns "${measured[@]}")
        echo "[$with, $without]"
    done
}

collections() {
    "$build/runners/$collector.builtin" "$@" |
        awk '$1 == "collections" { for (i = 2; i <= NF; i++) n += $i; print n }'
}

# The median, and the ranks around it that hold the true median 95% of the time.
# shellcheck disable=SC2016
summary='def summary($unit): sort | map(. * 100 | round / 100) | length as $n
    | ([($n / 2 - 0.98 * ($n | sqrt) | round) - 1, 0] | max) as $low
    | "\(.[$n / 2 | floor])\($unit) [\(.[$low]), \(.[$n - 1 - $low])]";'

echo "$collector, median of $rounds pairs [95% interval]"
for workload in "${workloads[@]}"; do
    compare --workload "$workload" | jq -rs --arg name "$workload" \
        --arg count "$(collections --workload "$workload")" "$summary"'
        "\($name), \($count) collections: \(map(100 * (.[0] / .[1] - 1)) | summary("%"))"'
done

# A tiny nursery makes collections so frequent that the difference stands clear of the noise.
frequent=(--workload churn --param ops=2000000 --param slots=1000 --set nursery-size=65536)
if [[ $collector != boehm ]]; then
    compare "${frequent[@]}" | jq -rs --argjson count "$(collections "${frequent[@]}")" "$summary"'
        "per collection: \(map((.[0] - .[1]) / $count / 1000) | summary(" us"))"'
fi
