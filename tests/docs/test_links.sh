#!/bin/bash
# Every link in the manual leads to a file and a heading that exist, every source file that it names
# exists, and every page has a link to it.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# A path from the top of the project, where a word or a span of code begins.
SOURCE_FILE='(?<![\w./-])(benchmarks|collectors|examples|harness|plots|results|tests|tools|workloads)/[\w./-]+\.(c|h|cs|sh|py|jq|yaml)\b'

# prose PAGE: its lines outside code blocks.
prose() {
    awk '/^ *```/ { code = !code; next } !code' "$1"
}

# anchors PAGE: the names that GitHub gives to its headings.
anchors() {
    prose "$1" | sed -nE '/^#+ /{ s/^#+ //; s/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }'
}

# faults FOLDER: a line for each broken link, and for each page that no other page links to.
faults() (
    cd "$1"
    local page link file pages
    local -A anchors_of linked=([README.md]=1 [CHANGELOG.md]=1)
    mapfile -t pages < <(find ./*.md docs -name '*.md' | sed 's|^\./||')
    for page in "${pages[@]}"; do
        anchors_of[$page]=" $(anchors "$page" | tr '\n' ' ')"
    done
    for page in "${pages[@]}"; do
        while IFS='#' read -r link anchor; do
            file=$page
            [[ -z $link ]] || file=$(realpath -m --relative-to=. "$(dirname "$page")/$link")
            [[ $file == "$page" ]] || linked[$file]=1
            [[ -e $file ]] || echo "$page: no file $link"
            [[ ! -e $file || -z $anchor || ${anchors_of[$file]-} == *" $anchor "* ]] ||
                echo "$page: no heading $link#$anchor"
        done < <(prose "$page" | grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))')
        while read -r file; do
            [[ -e $file ]] || echo "$page: no file $file"
        done < <(grep -oP "$SOURCE_FILE" "$page")
    done
    for page in "${pages[@]}"; do
        [[ -v linked[$page] ]] || echo "$page: no page links to it"
    done
)

mkdir -p sample/docs
echo '[a](docs/a.md#the-gclab-run-flag) [b](docs/a.md#gone) [c](docs/c.md) tools/gone.sh' >sample/README.md
echo "## The \`gclab run\` flag" | tee sample/docs/a.md >sample/docs/lost.md
expect_equal "$(faults sample)" "README.md: no heading docs/a.md#gone
README.md: no file docs/c.md
README.md: no file tools/gone.sh
docs/lost.md: no page links to it"

expect_equal "$(faults "$SOURCE")" ""
