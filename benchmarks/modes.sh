#!/bin/bash
# Prints what the concurrent, incremental and parallel modes and a second mutator gain, as Markdown.
# Usage: modes.sh [modes|threads|mutators]..., each a matrix in results/. It needs two quiet cores.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
gclab=${GCLAB_BUILD:-$here/../build}/gclab
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(($#)) || set -- modes threads mutators
for matrix; do
    "$gclab" matrix "$here/../results/$matrix.yaml" -o "$scratch/$matrix.db" >&2 || (($? == 1))
    "$gclab" export "$scratch/$matrix.db" --format json | jq -L "$here" --raw-output '
include "pairs";

def of(figure; $unit): map(figure) | median | if . then . / $unit * 10 | round / 10 else "-" end;
def ms(figure): of(figure; 1e6);

(["Workload", "Collector", "Mutators", "Wall ms", "CPU ms", "Pauses ms", "Marking ms",
  "Longest old pause ms", "p99 pause ms", "Peak RSS MiB"] | header),
(group_by(.workload_label, .label, .threads)[]
 | [.[0].workload_label, .[0].label, .[0].threads, ms(.wall_ns), ms(.cpu_ns), ms(.pause_total_ns),
    ms(.phase_ns.mark?), ms(.pause_max_by_generation_ns[-1]?), ms(.pause_p99_ns),
    of(.peak_rss_bytes; 1048576)] | row), ""'
done
