# shellcheck shell=bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"
# shellcheck source=benchmarks/workloads.sh
source "$SOURCE/benchmarks/workloads.sh"

# record COLLECTOR WORKLOAD [PARAMETER=VALUE | --FLAG[=VALUE]]...: prints the run record.
record() {
    run_workload "$@" 2>stderr || fail "$*: $(cat stderr)"
}

# expect_all FILE JQ-FILTER: given the file's records as an array, the filter finds no fault.
expect_all() {
    local faults
    faults=$(jq -cs "$2" "$1")
    [[ -s $1 && -z $faults ]] || fail "$1: $faults"
}
