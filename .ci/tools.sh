# The programs that the extended tests use. `.ci/run` sources this.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/skill-evals-ci

source "$(dirname "${BASH_SOURCE[0]}")/model.sh"
source "$(dirname "${BASH_SOURCE[0]}")/podman.sh"
source "$(dirname "${BASH_SOURCE[0]}")/pipecat.sh"

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Takes pairs of a program and its package.
install_from_debian() {
  local pair missing=()
  for pair in "$@"; do
    PATH=$PATH:/usr/sbin command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}")
  done
  [ ${#missing[@]} -eq 0 ] && return
  as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# Each gets a folder of its own, so that Node 24 does not take the place of the Node under test.
install_from_conda_forge() {
  [ -x "$TOOLS/$1/bin/$1" ] && return
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches $2 from conda-forge." && return 1; }
  micromamba create -q -y -p "$TOOLS/$1" --override-channels -c conda-forge "$2"
}

install_act() {
  install_from_conda_forge act act=0.2.87 && export ACT_BINARY=$TOOLS/act/bin/act
}

# Takes the name of a virtual environment, and then pip's arguments.
install_from_pypi() {
  local venv=$TOOLS/$1
  shift
  [ "$(cat "$venv/installed" 2>/dev/null)" = "$*" ] && return
  python3 -c 'import ensurepip' 2>/dev/null || install_from_debian python3-venv || return
  python3 -m venv --clear "$venv" && "$venv/bin/pip" install -q "$@" && echo "$*" >"$venv/installed"
}

install_pre_commit() {
  install_from_pypi pre-commit 'pre-commit==4.*' && export PRE_COMMIT_BINARY=$TOOLS/pre-commit/bin/pre-commit
}

install_tools() {
  install_from_debian bwrap:bubblewrap rg:ripgrep espeak-ng:espeak-ng sox:sox tmux:tmux chromium:chromium python3:python3 ||
    return
  install_pipecat || return
  if ! command -v actionlint >/dev/null; then
    install_from_conda_forge actionlint actionlint || return
    export PATH=$PATH:$TOOLS/actionlint/bin
  fi
  if [ -z "${NODE_24:-}" ]; then
    install_from_conda_forge node 'nodejs=24' || return
    export NODE_24=$TOOLS/node/bin/node
  fi
}
