# shellcheck shell=bash
# Completion for hotprims-java: that of java, and our one option.

complete -p java &>/dev/null || _completion_loader java

_hotprims_java() {
  local of_java
  of_java=$(complete -p java 2>/dev/null | sed -nE 's/.* -F ([^ ]+) .*/\1/p')
  [[ -z $of_java ]] || "$of_java" java "${@:2}"
  if [[ $2 == -* && --hotprims-version == "$2"* ]]; then
    COMPREPLY+=(--hotprims-version)
  fi
}

complete -F _hotprims_java hotprims-java
