# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. Jobs, options and choices come from the help.

# Prints each option that the help of a command lists, and after it its value's name, if any.
_quern_options() {
  "$@" --help-all 2>/dev/null | awk '/^ +-/ {
    sub(/^ +/, ""); sub(/  .*/, ""); gsub(/,/, " ")
    for (i = 1; i <= NF && $i ~ /^-/; i++) print $i, ($NF ~ /^-/ ? "" : $NF)
  }'
}

_quern() {
  local quern=${COMP_WORDS[0]/#\~/$HOME} job=${COMP_WORDS[1]} choices
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  if ((COMP_CWORD == 1)); then
    choices="$("$quern" --help | awk '/^  [a-z]/ { print $1 }') --help --version"
  elif [[ $before == cluster && $job == cluster ]]; then
    choices='format start status shell stop'
  elif [[ $job == hadoop ]]; then
    ((COMP_CWORD > 2)) || choices='fs dfs jar'
  elif [[ $word == -* ]]; then
    choices="--help $(_quern_options "$quern" "$job" | awk '{ print $1 }' | sort -u)"
  else
    choices=$(_quern_options "$quern" "$job" |
      awk -v option="$before" '$1 == option && gsub(/\|/, " ", $2) { print $2 }')
  fi
  # shellcheck disable=SC2207  # no choice holds a space, and zsh has no mapfile
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _quern quern
