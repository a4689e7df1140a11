#!/bin/bash
# Prints what the concurrent, incremental and parallel modes and a second mutator gain, as Markdown.
# Usage: modes.sh [--write] [MATRIX.yaml]..., by default modes, threads, runtime-threads and mutators
# in results/, which take about five minutes on two quiet cores. A matrix's name chooses its tables.
# --write also puts them in docs/modes.md.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/page.sh
source "$here/page.sh"
start_benchmark "$@"
set -- "${arguments[@]}"

(($#)) || set -- "$here"/../results/{modes,threads,runtime-threads,mutators}.yaml

for matrix; do
    name=$(basename "$matrix" .yaml)
    "$gclab" matrix "$matrix" -o "$scratch/$name.db" >&2 || (($? == 1)) # failed cells show
    "$gclab" export "$scratch/$name.db" --format json |
        jq -L "$here" --raw-output "include \"modes\"; contrasts | ${name//-/_}_rows" |
        tee "$scratch/table.md"
    echo
    if $write; then put_table "$here/../docs/modes.md" "$name" "$scratch/table.md"; fi
done
