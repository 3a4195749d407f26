# shellcheck shell=bash
# Completion for backportd(1). Commands and options come from the program's own help, and names
# from its database, so neither is repeated here.

# _backportd_status_field PROGRAM FIELD: that field's values in `status`, for the database and
# repository that the line names. Only plain names are offered, since they go in unquoted.
_backportd_status_field() {
    local sources=() i value
    for ((i = 2; i < COMP_CWORD - 1; i++)); do
        case ${COMP_WORDS[i]} in
        --config | --database | --repo)
            value=${COMP_WORDS[i + 1]}
            [[ $value == = ]] && value=${COMP_WORDS[i + 2]}
            [[ $value ]] && sources+=("${COMP_WORDS[i]}" "${value/#\~\//$HOME/}")
            ;;
        esac
    done
    "$1" status --format json "${sources[@]}" 2>/dev/null |
        sed -n "s|^ *\"$2\": \"\([A-Za-z0-9._/+-]*\)\",\$|\1|p" | sort -u
}

_backportd_candidates() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]}

    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p'
        echo --help --version
        return
    fi
    case $previous in
    --format) echo table json csv markdown "$([[ $command == plan ]] && echo sh)" \
        "$([[ $command == versions ]] && echo osv)" ;;
    --state) echo 'done' inherited waived pending reverted likely missing withdrawn candidate ;;
    --wanted-by)
        echo manual label milestone comment text issue everything gap followup revert forward \
            security regression path dropped
        ;;
    --evidence) echo manual trailer declared title content issue tree ;;
    --branch) _backportd_status_field "$program" branch ;;
    --repo) _backportd_status_field "$program" repo ;;
    --api-url | --author | --limit | --max-age | --merged-before | --prerequisites) ;;
    --reason | --released-in | --to) ;;
    --label | --merged-since | --tag | --title) ;;
    *)
        if [[ $word == -* ]]; then
            "$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-h, \)\?\(--[a-z-]*\).*/\2/p'
        elif [[ $command =~ ^(check|suggest|plan|notes|want|defer|waive|link|unlink|forget)$ ]]; then
            _backportd_status_field "$program" branch
        fi
        ;;
    esac
}

_backportd() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}

    # Bash splits --format=json into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ $previous =~ ^--(config|database|git-dir)$ ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    else
        mapfile -t COMPREPLY < <(compgen -W "$(_backportd_candidates "$1" "$word" "$previous")" -- "$word")
    fi
}

complete -F _backportd backportd
