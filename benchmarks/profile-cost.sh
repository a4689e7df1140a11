#!/bin/bash
# Mutator time per object of each example profile: wall time less pauses, the median of the runs.
# It includes allocating and zeroing the object, and the profile's reads and mutations.
# Usage: [COLLECTOR=sgen] [RUNS=5] [SCALE=1] profile-cost.sh
set -euo pipefail
# shellcheck source=benchmarks/workloads.sh
source "$(dirname "$0")/workloads.sh"

for profile in "$(dirname "$0")"/../workloads/profiles/*.yaml; do
    for _ in $(seq "${RUNS:-5}"); do
        run_workload "${COLLECTOR:-sgen}" "$profile" "scale=${SCALE:-1}"
    done | jq -rs --arg name "${profile##*/}" '
        (map((.wall_ns - .pause_total_ns) / .workload_metrics.objects) | sort | .[length / 2 | floor])
        as $ns | (.[0] | .allocated_bytes / .workload_metrics.objects | round) as $bytes |
        "\($name): \($ns * 10 | round / 10) ns an object, of \($bytes) bytes on average"'
done
