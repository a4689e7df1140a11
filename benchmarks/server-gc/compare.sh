#!/bin/bash
# Prints the dotnet model's collections and memory beside .NET's, in server mode and under the rules
# for short memory, as Markdown. It needs ASP.NET Core, hey and ss.
# Usage: [PORT=5210] [KEEP=FOLDER] compare.sh [--write] [PART...]
# The parts are `workloads` and the services below. With KEEP, runs of .NET and recordings that are
# already in the folder are used again. --write puts the tables into docs/runtimes/server-gc.md.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
top=$here/../..
# shellcheck source=benchmarks/page.sh
source "$top/benchmarks/page.sh"
gclab=$(realpath "${GCLAB_BUILD:-$top/build}")/gclab
port=${PORT:-5210}
folder=${KEEP:-$(mktemp -d)}
[[ -n ${KEEP:-} ]] || trap 'rm -rf "$folder"' EXIT
mkdir -p "$folder"
cd "$folder"

# Requests, a container that is tight for the service, and its command.
declare -A services=(
    [carts]='20000 200m Carts.dll 100000 5000 50'
    [carts-small]='20000 130m Carts.dll 5000 500 0'
    [carts-large]='20000 330m Carts.dll 400000 20000 200'
    [shop]='20000 250m Shop.dll'
)

# compare PART LABEL MODEL.json REAL.json
compare() {
    jq -n --arg part "$1" --arg settings "$2" \
        '{part: $part, program: $part, settings: $settings, model: input, real: input}' "$3" "$4"
}

service() {
    local name=$1 requests container command flags
    read -r requests container command <<<"${services[$name]}"
    read -ra command <<<"dotnet app/$command --urls http://127.0.0.1:$port"
    local listening="ss -Hltn 'sport = :$port' | grep -q ."
    ! eval "$listening" || { echo "Port $port is in use; choose another with PORT." >&2 && exit 1; }
    local real=(-c real-dotnet --load "until $listening; do sleep 0.05; done
        hey -n $requests -c 8 http://127.0.0.1:$port/products")
    [[ -e $name.yaml ]] || "$gclab" record "${real[@]}" -o "$name.yaml" -- "${command[@]}" >&2 ||
        [[ -e $name.yaml ]]
    for setting in '' '--set datas=false' '--set concurrent=false' '--set conserve-memory=8' \
        '--set los-threshold=512k' '--set server=false' "--container $container"; do
        read -ra flags <<<"$setting"
        local kept="$name${setting// /}.json"
        [[ -s $kept ]] || "$gclab" run "${real[@]}" "${flags[@]}" --json -- "${command[@]}" >"$kept" ||
            (($? == 1)) # a failed run shows in the table
        "$gclab" run -c dotnet -w "$name.yaml" "${flags[@]}" --json >model.json || (($? == 1))
        compare "$name" "$setting" model.json "$kept"
    done
}

workloads() {
    "$gclab" matrix "$here/matrix.yaml" -o workloads.db >&2 || (($? == 1))
    "$gclab" export workloads.db --format json | jq -L "$here" -L "$top/benchmarks" 'include "cells"; workload_pairs'
}

write=false
if [[ ${1:-} == --write ]]; then write=true && shift; fi
(($#)) || set -- workloads carts carts-small carts-large shop
for part; do
    if [[ $part == workloads ]]; then
        workloads
    else
        [[ -v services[$part] ]] || { echo "There is no part '$part'." >&2 && exit 2; }
        [[ -e app/Shop.dll ]] || "$top/examples/service/build.sh" app >&2
        [[ -e app/Carts.dll ]] || "$top/examples/service/build.sh" app "$here/Carts.cs" >&2
        service "$part"
    fi
done >pairs.json
table() { jq -L "$here" -L "$top/benchmarks" --slurp --raw-output "include \"cells\"; $1" pairs.json; }
table summary_rows | tee summary.md
echo
table cell_rows
$write || exit 0
table 'map(select(.part != "workloads" or (agrees | not))) | cell_rows' >cells.md
put_table "$top/docs/runtimes/server-gc.md" agreement summary.md
put_table "$top/docs/runtimes/server-gc.md" cells cells.md
