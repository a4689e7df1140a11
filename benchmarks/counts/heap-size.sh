#!/bin/bash
# Counts the collections of Mono and .NET under a heap limit and under two heap sizes.
# Usage: heap-size.sh [--write]. It takes a few seconds. --write puts the table into docs/real-runtimes.md.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=benchmarks/page.sh
source "$here/../page.sh"
start_benchmark "$@"

for heap in '--heap-limit 400m' '--heap-size 100m' '--heap-size 400m'; do
    for collector in real-mono real-dotnet; do
        "$gclab" run -c $collector -w queue --param ops=5M "${heap/ /=}" --json | jq --arg heap "$heap" '{$heap, collections}'
    done | jq -s '[.[0].heap, .[].collections[]]'
done | jq -rs -L "$here/.." 'include "pairs";
    (["Flag", "Mono, minor", "Mono, major", ".NET, gen0", ".NET, gen1", ".NET, gen2"] | header),
    (.[] | .[0] |= code | row)' >"$scratch/table.md"
show_table real-runtimes.md heap-size <"$scratch/table.md"
