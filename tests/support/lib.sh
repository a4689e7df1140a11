# shellcheck shell=bash
# Sourced by every test script: gives it gclab, a scratch folder to work in, and assertions.
set -euo pipefail

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${GCLAB_BUILD:-$SOURCE/build}
PATH=$BUILD:$PATH
export GCLAB_SHARE_CORES=1 # tests measure nothing, so they need not wait for a free core
SCRATCH=$(mktemp -d)
# A background job that is signalled before it has started its program runs this trap too.
trap '[[ $BASHPID != $$ ]] || rm -rf "$SCRATCH"' EXIT
export XDG_CACHE_HOME=$SCRATCH/cache
cd "$SCRATCH"

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect_exit STATUS COMMAND...: leaves the command's output in the files stdout and stderr.
expect_exit() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [[ $status == "$wanted" ]] || fail "exit $status, not $wanted, from $*: $(cat stderr)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "no '$2' in: $(head -c 2000 "$1")"
}

# expect_json FILE JQ-CONDITION
expect_json() {
    [[ $(jq "$2" "$1") == true ]] || fail "not true: $2 in: $(head -c 4000 "$1")"
}

# expect_equal ACTUAL WANTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', wanted '$2'"
}
