#compdef satin satin-cli
# Commands, options, their choices, devices and presets come from the programs themselves.

local program=$words[1]
local -a command choices
[[ $service == satin-cli ]] && command=($words[2])

case $words[CURRENT-1] in
    *satin-cli) compadd -- ${(f)"$($program --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p')"} --help --version ;;
    --device) compadd auto gpu cpu all ${(f)"$(${program%-cli}-cli devices --json 2>/dev/null | cut -d '"' -f 4)"} ;;
    --preset | --show | --remove) compadd -- ${(f)"$($program presets 2>/dev/null | sed 's/  .*//')"} ;;
    --format) compadd png jpg tif webp avif jxl bmp pnm fits ;;
    --weights) compadd rec709 rec601 ;;
    *)
        if [[ $PREFIX == -* ]]; then
            compadd -- ${(f)"$($program $command --help 2>/dev/null | grep -oE -- '--[a-z-]+')"}
        else
            # The help writes an option's choices as "-t,--threshold LEVELS|auto", with placeholders in capitals.
            [[ $words[CURRENT-1] == -* ]] && choices=(${(f)"$($program $command --help 2>/dev/null | awk -v option=$words[CURRENT-1] 'index("," $1 ",", "," option ",") && $2 ~ /\|/ { print $2 }' | tr '|' '\n' | grep -v '[A-Z]')"})
            if (( $#choices )); then
                compadd -- $choices
            else
                _files
            fi
        fi
        ;;
esac
