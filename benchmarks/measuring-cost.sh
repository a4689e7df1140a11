#!/usr/bin/env bash
# What recording events and reading counters costs, against a runner whose observer does nothing.
# Usage: measuring-cost.sh [--write] [ROUNDS [COLLECTOR [WORKLOAD...]]]. It takes about two minutes. --write
# puts the result into docs/counters.md.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benchmarks/page.sh
source "$(dirname "$0")/page.sh"
start_benchmark "$@"
build=${gclab%/*}
rounds=${arguments[0]:-21}
collector=${arguments[1]:-sgen}
workloads=("${arguments[@]:2}")
((${#workloads[@]})) || workloads=(binary-trees churn queue graph)
cmake --build "$build" --target "runner-$collector" "unmeasured-$collector" >&2
cpu=$(awk '/^Cpus_allowed_list/ { n = split($2, ids, /[,-]/); print ids[n] }' /proc/self/status)

# wall_ns is the third word of the last message, a struct run_end. Each line that od prints is one word,
# as two halves, and a header's second half is the length of its message.
wall_ns() {
    "$@" --cpus "$cpu" --fd 3 3>"$scratch/messages"
    od -An -v -tu4 -w8 "$scratch/messages" | awk '
        NR > last { header = NR; last = NR + $2 / 8 }
        NR == header + 3 { wall = $1 + $2 * 2 ^ 32 }
        END { printf "%.0f\n", wall }'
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

baseline_bytes() {
    "$gclab" run -c "$collector" -w queue --param ops=1 --counters "$1" --json | jq .baseline_rss_bytes
}

# The median, and the ranks around it that hold the true median 95% of the time.
# shellcheck disable=SC2016
summary='def summary($unit): sort | map("\(. * 10 | round / 10 + 0)\($unit)") | length as $n
    | ([($n / 2 - 0.98 * ($n | sqrt) | round) - 1, 0] | max) as $low
    | "\(.[$n / 2 | floor]) | \(.[$low]) to \(.[$n - 1 - $low])";'

{
    echo "| On \`$collector\` | Collections | Added time, the median of $rounds pairs | Its 95% interval |"
    echo '|---|--:|--:|--:|'
    for workload in "${workloads[@]}"; do
        compare --workload "$workload" | jq -rs --arg name "$workload" \
            --arg count "$(collections --workload "$workload")" "$summary"'
            "| `\($name)` | \($count) | \(map(100 * (.[0] / .[1] - 1)) | summary("%")) |"'
    done
    # A tiny nursery makes collections so frequent that the difference stands clear of the noise.
    frequent=(--workload churn --param ops=2000000 --param slots=1000 --set nursery-size=65536)
    if [[ $collector != boehm ]]; then
        compare "${frequent[@]}" | jq -rs --argjson count "$(collections "${frequent[@]}")" "$summary"'
            "| Each collection, with a nursery of 64k | \($count) | \(
                map((.[0] - .[1]) / $count / 1000) | summary(" µs")) |"'
    fi
    jq -nr --argjson with "$(baseline_bytes papi)" --argjson without "$(baseline_bytes off)" \
        '"\nLoading PAPI adds \(($with - $without) / 1048576 * 10 | round / 10) MiB to the process."'
    measured_on
} >"$scratch/table.md"
show_table counters.md cost <"$scratch/table.md"
