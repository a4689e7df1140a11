#!/bin/bash
# Follows the advice of `gclab explain` on programs that each have one cause. Prints Markdown tables
# of the median total pause and last committed heap: before, with the setting, and with
# the code changed.
# Usage: advice.sh [--write] [RUNS]; --write also puts the tables into docs/explain.md.
# shellcheck source=tests/report/explain/programs.sh
source "$(dirname "$0")/../tests/report/explain/programs.sh"
# shellcheck source=benchmarks/page.sh
source "$SOURCE/benchmarks/page.sh"
write=false
if [[ ${1:-} == --write ]]; then write=true && shift; fi
runs=${1:-5}

# measure RUNTIME ARGUMENT...: leaves the last run's explanation in `last`.
measure() {
    for ((run = 0; run < runs; run++)); do
        "$@"
        gclab explain input --json | tee last
    done | jq -rs 'def median: sort | .[length / 2 | floor];
        map(.cells[0]) | (map(.pause_total_ns) | median / 1e5 | round / 10) as $ms
        | (map(.spaces[] | select(.name == "committed").last_bytes) | median) as $bytes
        | {$ms, mib: (if $bytes then $bytes / 1048576 | round else null end)} | tojson'
}

# follow RUNTIME PROGRAM CAUSE [NAME=VALUE]...
follow() {
    local runtime=$1 program=$2 cause=$3 before with_setting=null with_change settings
    before=$(measure "on_$runtime" "${@:4}" -- "$program")
    expect_json last "any(.cells[0].causes[]; .cause == \"$cause\")"
    mapfile -t settings < <(advice last "$cause")
    ((${#settings[@]} == 0)) || with_setting=$(measure "on_$runtime" "${@:4}" "${settings[@]}" -- "$program")
    with_change=$(measure "on_$runtime" "${@:4}" -- "$program" mended)
    echo "[\"$cause\", $before, $with_setting, $with_change]" >>"$runtime.rows"
}

# table RUNTIME MEMBER TITLE
table() {
    echo "| $3 | Before | With the setting | With the change |"
    echo "|---|--:|--:|--:|"
    jq -r --arg member "$2" '"| `\(.[0])` | \(.[1:] | map(.[$member] // "no setting") | join(" | ")) |"' "$1.rows"
}

for runtime in dotnet mono; do
    follow $runtime large large-allocations
    follow $runtime promoted premature-promotion
    follow $runtime induced induced-collections
    follow $runtime growing growing-heap
    follow $runtime pinned pins
done
follow dotnet fragmented fragmentation
follow dotnet crowded tight-limit DOTNET_GCHeapHardLimit=0x3800000
follow dotnet unstoppable slow-safepoints

{
    table dotnet ms "Total pause on .NET, ms"
    echo
    table dotnet mib "Committed heap on .NET, MiB"
    echo
    table mono ms "Total pause on Mono, ms"
} | tee tables.md
if $write; then put_table "$SOURCE/docs/explain.md" advice tables.md; fi
