# shellcheck shell=bash
# Completion for satin and satin-cli. Commands, options, their choices, devices and presets come from the programs themselves.

_satin()
{
    local program=$1 word=$2 previous=$3 choices
    local -a command=()
    [[ $program == *satin-cli ]] && command=("${COMP_WORDS[1]}")
    # Bash splits --mode=luma into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $previous in
        *satin-cli) choices=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p'; printf '%s\n' --help --version) ;;
        --device) choices=$(printf '%s\n' auto gpu cpu all; "${program%-cli}-cli" devices --json 2>/dev/null | cut -d '"' -f 4) ;;
        --preset | --show | --remove) choices=$("$program" presets 2>/dev/null | sed 's/  .*//') ;;
        --format) choices=$(printf '%s\n' png jpg tif webp avif jxl bmp pnm fits) ;;
        --weights) choices=$(printf '%s\n' rec709 rec601) ;;
        *)
            # With no reply, Bash offers files.
            [[ $word == -* || $previous == -* ]] || return 0
            choices=$("$program" "${command[@]}" --help 2>/dev/null)
            if [[ $word == -* ]]; then
                choices=$(grep -oE -- '--[a-z-]+' <<<"$choices")
            else
                # The help writes an option's choices as "-t,--threshold LEVELS|auto", with placeholders in capitals.
                choices=$(awk -v option="$previous" 'index("," $1 ",", "," option ",") && $2 ~ /\|/ { print $2 }' <<<"$choices" | tr '|' '\n' | grep -v '[A-Z]')
            fi
            ;;
    esac

    # Not compgen -W, which would expand a preset's name as shell code.
    local choice
    while IFS= read -r choice; do
        [[ -n $choice && $choice == "$word"* ]] && COMPREPLY+=("$(printf %q "$choice")")
    done <<<"$choices"
    return 0
}

complete -o default -F _satin satin satin-cli
