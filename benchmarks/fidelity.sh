#!/bin/bash
# Prints each model's collections beside its real runtime's, as Markdown.
# Usage: fidelity.sh [FILE...]. A file is a results file, or its export as JSON. With none, it first
# runs results/fidelity.yaml into results/fidelity.db.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
gclab=${GCLAB_BUILD:-$here/../build}/gclab

if (($# == 0)); then
    set -- "$here/../results/fidelity.db"
    "$gclab" matrix "$here/../results/fidelity.yaml" -o "$1" >&2 || (($? == 1)) # failed cells show
fi

for file; do
    if [[ $file == *.json ]]; then cat "$file"; else "$gclab" export "$file" --format json; fi
done | jq -L "$here" --slurp --raw-output '
include "pairs";

def within($real; $allowed): (. - $real | fabs) <= $allowed;
def counts_agree: . as $pair | (.real.counts | add) as $all | complete and all(
    range(.real.counts | length);
    . as $generation | $pair.real.counts[$generation] as $real
    | $pair.model.counts[$generation]
    | within($real; if $pair.name == "boehm" then 0.2 * $real
                    elif $pair.name == "dotnet" and $generation < 2 then [0.1 * $real, 2, 0.03 * $all] | max
                    else [0.1 * $real, 2] | max end));
def promotion_agrees: .name != "sgen" or
    (complete and (.real.promoted as $real | .model.promoted | within($real; 0.1 * $real)));
def on_target: counts_agree and promotion_agrees;
def promoted_text: if .promoted then "; \(.promoted / 104857.6 | round / 10)" else "" end;
def share(test): "\(map(select(test)) | length) of \(length) (\(100 * (map(select(test)) | length) / length | floor)%)";

add | pairs
| (["Model", "Workload", "Nursery", "Threshold", "Model: collections; MiB promoted", "Real runtime",
    "On target"] | header),
  (.[] | .name as $name | [.name, .workload, (.nursery, .threshold | size_text),
      (.model, .real | counts_text + if $name == "sgen" then promoted_text else "" end),
      if on_target then "yes" else "**no**" end] | row),
  "",
  (group_by(.name)[] | "- `\(.[0].name)`: \(share(on_target))"),
  "- All cells on target: \(share(on_target))",
  "- On counts alone: \(share(counts_agree))"'
