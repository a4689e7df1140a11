# shellcheck shell=bash
# Bash completion. Every name comes from gclab itself, so those on GCLAB_PATH complete too.

# _gclab_settings GCLAB SHORT-FLAG LONG-FLAG: the NAME= rows of what that flag names on the line.
_gclab_settings() {
    local pattern=" ($2|$3)[ =]+([^ ]+)"
    [[ $COMP_LINE =~ $pattern ]] || return
    "$1" list "${BASH_REMATCH[2]}" | grep -oE '^  [a-z0-9-]+=' | tr -d ' '
}

# _gclab_candidates GCLAB WORD PREVIOUS-WORD
_gclab_candidates() {
    local gclab=$1 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        "$gclab" --help | awk '/^  [a-z]/ { print $1 } END { print "--help\n--version" }'
        return
    fi
    case $3 in
    -c | --collector) "$gclab" list collectors | cut -d' ' -f1 ;;
    -w | --workload) "$gclab" list workloads | cut -d' ' -f1 ;;
    --metric) "$gclab" list metrics | cut -d' ' -f1 ;;
    --set | --vary) _gclab_settings "$gclab" -c --collector ;;
    --param) _gclab_settings "$gclab" -w --workload ;;
    *)
        if [[ $2 == -* ]]; then
            "$gclab" "$command" --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p'
        elif [[ $command == list ]]; then
            printf '%s\n' collectors workloads metrics
            "$gclab" list | awk '/^  / { print $1 }'
        fi
        ;;
    esac
}

_gclab() {
    local previous=$3 candidate
    # Bash splits --flag=value into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate != "$2"* ]] || COMPREPLY+=("$candidate")
    done < <(_gclab_candidates "$1" "$2" "$previous" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _gclab gclab
