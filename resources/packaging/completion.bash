# shellcheck shell=bash
# Completion for satin and satin-cli. Options, devices and presets come from the programs themselves.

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
        *satin-cli) choices=$(printf '%s\n' blur stats devices doctor presets --help --version) ;;
        --device) choices=$(printf '%s\n' auto gpu cpu all; "${program%-cli}-cli" devices --json 2>/dev/null | cut -d '"' -f 4) ;;
        --preset | --show | --remove) choices=$("$program" presets 2>/dev/null | sed 's/  .*//') ;;
        --mode) choices=$(printf '%s\n' rgb luma chroma) ;;
        --format) choices=$(printf '%s\n' png jpg tif webp avif jxl bmp pnm) ;;
        --depth) choices=$(printf '%s\n' 8 16) ;;
        --weights) choices=$(printf '%s\n' rec709 rec601) ;;
        -t | --threshold) choices=auto ;;
        *)
            # With no reply, Bash offers files.
            [[ $word == -* ]] || return 0
            choices=$("$program" "${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
            ;;
    esac

    # Not compgen -W, which would expand a preset's name as shell code.
    local choice
    while IFS= read -r choice; do
        [[ $choice == "$word"* ]] && COMPREPLY+=("$(printf %q "$choice")")
    done <<<"$choices"
    return 0
}

complete -o default -F _satin satin satin-cli
