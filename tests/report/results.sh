# shellcheck shell=bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"

# invent FILE.db JQ-PROGRAM [JQ-FLAG]...: stores the cells that the program gives; see cells.jq.
invent() {
    jq -n -L "$SOURCE/tests/report" "${@:3}" "include \"cells\"; $2" |
        "$BUILD/tests/report/invent-results" "$1"
}

# expect_no_text FILE TEXT
expect_no_text() {
    ! grep -qF -- "$2" "$1" || fail "'$2' in $1"
}
