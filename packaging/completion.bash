# Completion for the topoforge tools. It reads options and their choices from --help.
# shellcheck shell=bash

_topoforge() {
  local tool=$1 word=$2 previous=$3 help choices
  help=$("$tool" --help 2>/dev/null)
  if [[ $previous == --* ]]; then
    choices=$(sed -nE "s/^ +(-[a-z], *)?${previous//[^a-z-]/} ([^ ]+\|[^ ]+).*/\2/p" <<<"$help")
    choices=${choices#N|}
  elif [[ ${tool##*/} == graph-classic && $COMP_CWORD == 1 ]]; then
    choices=$(sed -nE 's/^ *graph-classic ([a-z-]+) --.*/\1/p' <<<"$help")
  fi
  if [[ $word == -* ]]; then
    choices=$(sed -nE 's/^ +(-[a-z], *)?(--[a-z-]+).*/\2/p' <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices//[|;]/ }" -- "$word")
}

complete -o default -F _topoforge sbm-fit sbm-generate graph-metrics shatter graph-classic \
  graph-convert
