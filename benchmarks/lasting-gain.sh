#!/bin/bash
# Tunes examples/service in short windows, pastes the answer's lines, and measures the gain again in
# fresh windows four times as long as those that decided. Prints whether it lay in the printed
# interval. It takes under five minutes.
# Usage: [PORT=5080] [WARMUP=2s] [BUDGET=160s] lasting-gain.sh [--write] [ARGUMENT...]
# The arguments go to the service. --write puts the table into docs/tuning/search.md.
set -euo pipefail
root=$(dirname "$0")/..
# shellcheck source=benchmarks/page.sh
source "$root/benchmarks/page.sh"
start_benchmark "$@"
url=http://127.0.0.1:${PORT:-5080}
pairs=3

"$root/examples/service/build.sh" "$scratch/shop" >&2
flags=(-c real-dotnet --json --container 400m --warmup "${WARMUP:-2s}"
    --load "wrk -t1 -c8 -d1h --latency $url/products")
service=(-- dotnet "$scratch/shop/Shop.dll" --urls "$url" "${arguments[@]}")

"$gclab" tune "${flags[@]}" --duration 1s --budget "${BUDGET:-160s}" "${service[@]}" >"$scratch/answer.json"
if [[ $(jq -r .verdict "$scratch/answer.json") != change ]]; then
    jq -r .summary "$scratch/answer.json"
    exit 1
fi
mapfile -t pasted < <(jq -r '.settings.environment[] | "--env", .' "$scratch/answer.json")
duration=$(jq -r '"\(.longer.duration_ns / 1e6)ms"' "$scratch/answer.json")
for ((pair = 0; pair < pairs; pair++)); do
    "$gclab" run "${flags[@]}" --duration "$duration" "${service[@]}" >>"$scratch/default.json"
    "$gclab" run "${flags[@]}" --duration "$duration" "${pasted[@]}" "${service[@]}" >>"$scratch/pasted.json"
done

{
    jq -r --slurpfile default "$scratch/default.json" --slurpfile pasted "$scratch/pasted.json" '
        def cut: "\(100 * (1 - .) | round)%";
        def seconds: "\(. / 1e8 | round / 10) s";
        .improvement as $printed |
        "The answer was `\(.best.setting)`.\n",
        "| Measurement | Window | Cut in pause per request | Printed 95% interval |", "|---|--:|--:|---|",
        "| The verdict | \(.longer.duration_ns / 4 | seconds) | \($printed.ratio | cut) | \(
            $printed.high | cut) to \($printed.low | cut) |",
        (range($default | length) as $pair |
         ($pasted[$pair].pause_per_request_ns / $default[$pair].pause_per_request_ns) as $ratio |
         "| Fresh pair \($pair + 1) | \(.longer.duration_ns | seconds) | \($ratio | cut) | \(
            if $ratio >= $printed.low and $ratio <= $printed.high then "holds it" else "**misses it**" end) |")
        ' "$scratch/answer.json"
    measured_on
} >"$scratch/table.md"
show_table tuning/search.md lasting-gain <"$scratch/table.md"
