# Shared by the scripts of this folder. HEAT_LS_TOOLS may name the folder that
# keeps installed tools between runs.

tools=${HEAT_LS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/heat-ls/tools}

step() { printf '\n== %s\n' "$*"; }

retry() { "$@" || { sleep 10 && "$@"; }; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Prints the path of a program, installing that version of its package if need be.
from_conda_forge() {
  local program=$1 prefix=$tools/$1-$2
  command -v "$program" && return
  if [[ ! -e $prefix/.complete ]]; then
    rm -rf "$prefix"
    retry micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$program=$2" >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix/bin/$program"
}

from_debian() {
  retry as_root apt-get update -qq
  retry as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
