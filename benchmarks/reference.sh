#!/bin/bash
# Checks the reference workloads at their defaults: the published checksums, and the bytes that
# follow from their definitions. Usage: reference.sh [COLLECTOR]...; all by default.
set -euo pipefail
# shellcheck source=benchmarks/workloads.sh
source "$(dirname "$0")/workloads.sh"

collectors=${*:-$(built_collectors)}
status=0
while read -r workload wanted; do
    for collector in $collectors; do
        got=$(run_workload "$collector" "$workload" |
            jq -r '"\(.checksum // .status) \(.allocated_bytes)"') || true
        verdict=ok
        [[ $got == "$wanted" ]] || verdict="WRONG, not $wanted" status=1
        printf '%-13s %-12s %s %s\n' "$workload" "$collector" "$got" "$verdict"
    done
done <<'END'
binary-trees 34847678 1115125696
churn 17388931678580 5041600792
queue 49005004950000 960000032
graph 13365962273540 248000032
END
exit "$status"
