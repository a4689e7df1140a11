#!/bin/bash
# Prints how many times as fast as its real runtime each model is, as Markdown.
# Usage: speed.sh [MATRIX.yaml], by default results/speed.yaml. Run it on a quiet machine.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
gclab=${GCLAB_BUILD:-$here/../build}/gclab
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

matrix=${1:-$here/../results/speed.yaml}
"${CC:-cc}" -O2 -o "$scratch/peers" "$here/../tests/workloads/peers.c" -lgc

# peers.c calls libgc directly, which may be faster than through gclab's interface. It repeats a
# run of real-libgc, on the same processor, and is credited with that run's memory.
repeat_with_peers() {
    mapfile -t arguments < <(jq -r '.cpus[0] // 0, .workload, "seed=\(.seed)",
        (.params | to_entries[] | "\(.key)=\(.value)")' <<<"$1")
    GC_MARKERS=1 taskset -c "${arguments[0]}" "$scratch/peers" "${arguments[@]:1}" |
        jq --argjson record "$1" '[$record + {collector: "peers.c", wall_ns, pause_total_ns,
            collections: .collection_counts,
            status: (if .checksum == $record.checksum then "ok" else "wrong-result" end)}]'
}

# The matrix grows by a round at a time, so that peers.c takes its turn in each.
for round in $(seq "$(sed -n 's/^repeats: //p' "$matrix")"); do
    sed "s/^repeats: .*/repeats: $round/" "$matrix" >"$scratch/speed.yaml"
    "$gclab" matrix "$scratch/speed.yaml" -o "$scratch/speed.db" >/dev/null || (($? == 1))
    "$gclab" export "$scratch/speed.db" --format json >"$scratch/runs.json"
    jq -c --argjson round "$round" '.[] | select(.collector == "real-libgc" and .status == "ok" and
        .round == $round - 1)' "$scratch/runs.json" |
        while read -r record; do repeat_with_peers "$record"; done
done >"$scratch/peers.json"

jq -L "$here" --slurp --raw-output '
include "pairs";

def over($above; $below): if $above and $below and $above > 0 and $below > 0 then $above / $below else null end;
def ratios: [over(.real.wall; .model.wall), over(.real.pause; .model.pause), over(.model.memory; .real.memory)];
def geometric_mean: if any(. == null) then null else map(log) | add / length | exp end;
def ratio_text: if . then "\(. * 100 | round / 100)x" else "-" end;
def ms: if . then . / 1e6 | round else "-" end;

add | pairs
| (["Model", "Workload", "Peer", "Wall ms: model, peer", "Wall: peer / model", "Pause: peer / model",
    "Memory: model / peer", "Collections: model", "Collections: peer"] | header),
  (group_by(.name)[]
   | (.[] | [.name, .workload, .real.collector, "\(.model.wall | ms), \(.real.wall | ms)",
             (ratios[] | ratio_text), (.model, .real | counts_text)] | row),
     ([.[0].name, "**geometric mean**", "", "",
       (map(ratios) | transpose[] | geometric_mean | "**\(ratio_text)**"), "", ""] | row))
' "$scratch/runs.json" "$scratch/peers.json"
