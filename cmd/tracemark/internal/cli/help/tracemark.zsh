#compdef tracemark
# zsh completion for tracemark. Source it after compinit, or save it as _tracemark in a folder of $fpath.
_tracemark() {
  local -a before=("${(@Q)words[2,CURRENT-1]}") offered
  compset -P 1 '--*=' && before+=("${IPREFIX%=}")
  offered=($(${~words[1]} --completion-bash "${before[@]}" "$PREFIX" 2>/dev/null))
  compadd -a offered || _files
}

if [[ $funcstack[1] == _tracemark ]]; then
  _tracemark "$@"
else
  compdef _tracemark tracemark
fi
