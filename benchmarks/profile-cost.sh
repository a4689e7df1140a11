#!/bin/bash
# Mutator time per object of each example profile: wall time less pauses, the median of the runs.
# It includes allocating and zeroing the object. Reads and mutations are the described program's
# own work, and mostly miss the cache, so the generator's cost is the figure without them.
# Usage: [COLLECTOR=sgen] [RUNS=5] [SCALE=1] profile-cost.sh [--write]. It takes under a minute. --write
# puts the table into docs/profiles.md.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=benchmarks/workloads.sh
source "$here/workloads.sh"
# shellcheck source=benchmarks/page.sh
source "$here/page.sh"
start_benchmark "$@"

cost_of() {
    for _ in $(seq "${RUNS:-5}"); do
        run_workload "${COLLECTOR:-sgen}" "$1" "scale=${SCALE:-1}" || return
    done | jq -s 'map((.wall_ns - .pause_total_ns) / .workload_metrics.objects) | sort |
        .[length / 2 | floor] * 10 | round / 10'
}

{
    echo '| Profile | Generator alone, ns | With its reads and mutations, ns |'
    echo '|---|--:|--:|'
    for profile in "$here"/../workloads/profiles/*.yaml; do
        grep -v -- -per-mib "$profile" >"$scratch/bare.yaml"
        generator=$(cost_of "$scratch/bare.yaml")
        whole=$(cost_of "$profile")
        echo "| \`$(basename "$profile" .yaml)\` | $generator | $whole |"
    done
    measured_on
} >"$scratch/table.md"
show_table profiles.md cost <"$scratch/table.md"
