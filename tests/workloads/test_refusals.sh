#!/bin/bash
# A heap that is too small ends the run as out-of-memory; senseless parameters start none.
# shellcheck source=tests/workloads/lib.sh
source "$(dirname "$0")/lib.sh"

for collector in $(built_collectors); do
    # Many small objects, on one thread and on two; then one large object.
    for arguments in 'queue length=10M' 'producer-consumer backlog=100000 --threads=2' 'old-array'; do
        read -ra words <<<"$arguments"
        expect_exit 1 run_workload "$collector" "${words[@]}" --heap-limit=6m
        cat stdout >>records
    done
done
expect_all records '.[] | select(.status != "out-of-memory" or .checksum != null) |
    [.collector, .workload, .status]'

while IFS='|' read -r arguments message; do
    read -ra words <<<"$arguments"
    expect_exit 2 run_workload nogc "${words[@]}"
    expect_text stderr "$message"
done <<'END'
churn min-size=200 max-size=100|min-size is above max-size
churn min-size=32|min-size
churn slots=0|slots
graph vertices=0|vertices
binary-trees depth=64|depth
survival survival=101%|survival
gcperfsim tagb=1 tlgb=2|tlgb is above tagb
gcperfsim sohsr-low=5000|sohsr-low is above sohsr-high
server rate=0|rate
profile|the name of its file
END
