# shellcheck shell=bash
# Completion for hotprims. It reads the program's --help, so it is never out of date.

_hotprims() {
  local program=${1/#\~/$HOME} word=$2 words=
  local subcommand=("${COMP_WORDS[@]:1:COMP_CWORD>1}")
  if [[ $word == -* ]]; then
    # An option's names come before the first two spaces in a row.
    words=$("$program" "${subcommand[@]}" --help 2>/dev/null |
      sed -nE '/^ {1,6}-/{s/^ +//; s/  .*//; s/[ ,=]+/\n/g; p}' | grep -E '^--?[[:alnum:]][[:alnum:]-]*$')
  elif ((COMP_CWORD == 1)); then
    words=$("$program" --help 2>/dev/null | sed -nE '/^subcommands:/I,/^[^ ]/s/^  ([a-z]+).*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _hotprims hotprims
