#compdef satin satin-cli
# Options, devices and presets come from the programs themselves.

local program=$words[1]
local -a command
[[ $service == satin-cli ]] && command=($words[2])

case $words[CURRENT-1] in
    *satin-cli) compadd -- blur stats devices doctor presets --help --version ;;
    --device) compadd auto gpu cpu all ${(f)"$(${program%-cli}-cli devices --json 2>/dev/null | cut -d '"' -f 4)"} ;;
    --preset | --show | --remove) compadd -- ${(f)"$($program presets 2>/dev/null | sed 's/  .*//')"} ;;
    --mode) compadd rgb luma chroma ;;
    --format) compadd png jpg tif webp avif jxl bmp pnm ;;
    --depth) compadd 8 16 ;;
    --weights) compadd rec709 rec601 ;;
    -t | --threshold) compadd auto ;;
    *)
        if [[ $PREFIX == -* ]]; then
            compadd -- ${(f)"$($program $command --help 2>/dev/null | grep -oE -- '--[a-z-]+')"}
        else
            _files
        fi
        ;;
esac
