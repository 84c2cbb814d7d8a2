# Usage: zsh complete.zsh INSTALLED_TREE LINE
#
# Prints what zsh offers at the end of LINE. It completes only at a terminal, so we type at one.

cat >setup.zsh <<'SETUP'
fpath=($TREE/share/zsh/site-functions $fpath)
autoload -U compinit && compinit -u -d $PWD/compdump
compadd() {
  local -a found
  (( ${@[(I)-[ADO]*]} )) || { builtin compadd -O found "$@"; print -rl -- $found >>offered; }
  builtin compadd "$@"
}
leave() { kill -HUP $$; }
comppostfuncs=(leave)
SETUP

: >offered
export TREE=$1
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'source ./setup.zsh; print set$((1 + 1))'
zpty -r shell seen '*set2*'
zpty -w -n shell $2$'\t'
zpty -r shell >/dev/null
sed '/^$/d' offered
