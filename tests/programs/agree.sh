#!/bin/sh
# usage: agree.sh PROGRAM OTHER [ARGUMENTS]. Passes if the first numbers that the two print agree to 1e-8.
set -eu
program=$1 other=$2
shift 2
{ "$program" "$@" && "$other" "$@"; } | awk '
  { print; value[NR] = $1 }
  END { gap = value[1] / value[2] - 1; exit !(NR == 2 && value[1] ~ /^-?[0-9]/ && gap < 1e-8 && gap > -1e-8) }'
