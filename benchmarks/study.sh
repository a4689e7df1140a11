#!/bin/bash
# Runs a study's matrix, prints its tables, and draws the plot of its page.
# Usage: study.sh NAME [FILE.db]. NAME is a matrix in results/studies; with FILE.db it only draws.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
gclab=${GCLAB_BUILD:-$root/build}/gclab
name=${1:?Usage: study.sh NAME [FILE.db]}
results=${2:-$root/results/studies/$name.db}

case $name in
runtimes) plot=(--kind ranking --baseline sgen) ;;
crossover) plot=(--kind sweep --x survival) ;;
locality) plot=(--kind cache --where workload=lru-cache) ;;
nursery) plot=(--kind sweep --x nursery-size --where workload=binary-trees) ;;
large-objects) plot=(--kind time) ;;
fragmentation) plot=(--kind time --where workload=fragmenter) ;;
sgen-described) plot=(--kind ranking --baseline sgen) ;;
*) echo "study.sh: there is no results/studies/$name.yaml" >&2 && exit 2 ;;
esac

(($# > 1)) || "$gclab" matrix "$root/results/studies/$name.yaml" -o "$results"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$gclab" plot "$results" "${plot[@]}" --format png -o "$scratch" >"$scratch/files"
cp "$(grep -m 1 '\.png$' "$scratch/files")" "$root/docs/studies/$name.png"
