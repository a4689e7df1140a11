#!/bin/bash
# Sets sgen and dotnet beside Mono and .NET as more and more objects are pinned, with one run each.
# Usage: pins.sh [--write] [counts] [times]. It takes about 15 seconds. Only `times` needs an idle machine.
# --write puts the tables into docs/collectors.md.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=benchmarks/page.sh
source "$here/../page.sh"
start_benchmark "$@"

for pins in 256 1000 2560 25600; do
    for collector in real-mono sgen real-dotnet dotnet; do
        "$gclab" run -c $collector --set nursery-size=4m -w pinned-io --param ops=50000 \
            --param in-flight=$pins --json
    done
done >"$scratch/runs.json"

# table TITLE FIGURE
table() {
    jq -rs -L "$here/.." --arg title "$1" 'include "pairs";
        ([$title, "Mono", "`sgen`", ".NET", "`dotnet`"] | header),
        (group_by(.params."in-flight")[] | ["\(.[0].params."in-flight") pins", (.[] | '"$2"')] | row)' \
        "$scratch/runs.json"
}

((${#arguments[@]})) || arguments=(counts times)
for part in "${arguments[@]}"; do
    case $part in
    counts) table Collections '.collections | add' && echo && table 'Memory added to the process, MiB' '.heap_rss_bytes / 1048576 | round' ;;
    times) table 'Processor time, ms' '.cpu_ns / 1e6 | round' && measured_on ;;
    *) echo "There is no part '$part'." >&2 && exit 2 ;;
    esac >"$scratch/table.md"
    show_table collectors.md "pin-$part" <"$scratch/table.md"
done
