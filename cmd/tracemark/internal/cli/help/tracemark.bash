# bash completion for tracemark. Where tracemark offers no word, bash offers file names.
_tracemark() {
  # shellcheck disable=SC2207 # No word holds a space or a pattern, and macOS's bash has no mapfile.
  COMPREPLY=($("${1/#\~/$HOME}" --completion-bash "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _tracemark tracemark
