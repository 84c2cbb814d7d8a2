# shellcheck shell=bash disable=SC1090,SC1091
# Usage: bash complete.bash INSTALLED_TREE LINE
#
# Prints what bash would offer at the end of LINE.

export XDG_DATA_DIRS=$1/share:/usr/share
source /usr/share/bash-completion/bash_completion

compopt() { :; }  # The real one works only at a terminal.
COMP_LINE=$2
COMP_POINT=${#2}
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))

_completion_loader "${COMP_WORDS[0]}"
[[ $(complete -p "${COMP_WORDS[0]}") =~ -F\ ([^ ]+) ]]
"${BASH_REMATCH[1]}" "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}"
