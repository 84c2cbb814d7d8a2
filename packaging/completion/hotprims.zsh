#compdef hotprims
# It reads the program's --help, so it is never out of date.

local line name program=${~${(Q)words[1]}}
local -a match mbegin mend choices subcommand
(( CURRENT > 2 )) && subcommand=(${(Q)words[2]})

if [[ $PREFIX == -* ]]; then
  for line in ${(f)"$($program $subcommand --help 2>/dev/null)"}; do
    # An option's names come before the first two spaces in a row.
    [[ $line == (#b)' '(#c1,6)(-*) ]] || continue
    line=$match[1]
    for name in ${(M)${=${${line%%  *}//[,=]/ }}:#-(-|)[[:alnum:]][[:alnum:]-]#}; do
      choices+=("$name:${${line#${line%%  *}}## #}")
    done
  done
  _describe -t options option choices
elif (( CURRENT == 2 )); then
  choices=(${(f)"$($program --help 2>/dev/null |
    sed -nE '/^subcommands:/I,/^[^ ]/s/^  ([a-z]+) */\1:/p')"})
  _describe -t commands subcommand choices
else
  _files
fi
