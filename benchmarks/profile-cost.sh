#!/bin/bash
# Mutator time per object of each example profile: wall time less pauses, the median of the runs.
# It includes allocating and zeroing the object. Reads and mutations are the described program's
# own work, and mostly miss the cache, so the generator's cost is the figure without them.
# Usage: [COLLECTOR=sgen] [RUNS=5] [SCALE=1] profile-cost.sh
set -euo pipefail
# shellcheck source=benchmarks/workloads.sh
source "$(dirname "$0")/workloads.sh"

bare=$(mktemp --suffix=.yaml)
trap 'rm -f "$bare"' EXIT

cost_of() {
    for _ in $(seq "${RUNS:-5}"); do
        run_workload "${COLLECTOR:-sgen}" "$1" "scale=${SCALE:-1}"
    done | jq -s 'map((.wall_ns - .pause_total_ns) / .workload_metrics.objects) | sort |
        .[length / 2 | floor] * 10 | round / 10'
}

for profile in "$(dirname "$0")"/../workloads/profiles/*.yaml; do
    grep -v -- -per-mib "$profile" >"$bare"
    generator=$(cost_of "$bare")
    whole=$(cost_of "$profile")
    echo "${profile##*/}: $generator ns an object; $whole ns with its reads and mutations"
done
