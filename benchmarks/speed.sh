#!/bin/bash
# Prints how many times as fast as its real runtime each model is, as Markdown.
# Usage: speed.sh [MATRIX.yaml], by default results/speed.yaml. Run it on a quiet machine.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
gclab=${GCLAB_BUILD:-$here/../build}/gclab
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$gclab" matrix "${1:-$here/../results/speed.yaml}" -o "$scratch/speed.db" >&2 || (($? == 1))
"$gclab" export "$scratch/speed.db" --format json >"$scratch/runs.json"

# peers.c calls libgc directly, which may be faster than through gclab's interface. It repeats each
# of real-libgc's runs, on the same processor, and is credited with that run's memory.
"${CC:-cc}" -O2 -o "$scratch/peers" "$here/../tests/workloads/peers.c" -lgc
jq -c '.[] | select(.collector == "real-libgc" and .status == "ok")' "$scratch/runs.json" |
    while read -r record; do
        mapfile -t arguments < <(jq -r '.cpus[0] // 0, .workload, "seed=\(.seed)",
            (.params | to_entries[] | "\(.key)=\(.value)")' <<<"$record")
        GC_MARKERS=1 taskset -c "${arguments[0]}" "$scratch/peers" "${arguments[@]:1}" |
            jq --argjson record "$record" '[$record + {collector: "peers.c", wall_ns, pause_total_ns,
                collections: .collection_counts,
                status: (if .checksum == $record.checksum then "ok" else "wrong-result" end)}]'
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
