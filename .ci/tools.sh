# The programs that the extended tests use. `.ci/run` sources this.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/skill-evals-ci

install_from_debian() {
  local missing=() sudo=()
  for pair in bwrap:bubblewrap rg:ripgrep espeak-ng:espeak-ng sox:sox tmux:tmux chromium:chromium python3:python3; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}")
  done
  [ ${#missing[@]} -eq 0 ] && return
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

# Each gets a folder of its own, so that Node 24 does not take the place of the Node under test.
install_from_conda_forge() {
  [ -x "$TOOLS/$1/bin/$1" ] && return
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches $2 from conda-forge." && return 1; }
  micromamba create -q -y -p "$TOOLS/$1" --override-channels -c conda-forge "$2"
}

install_tools() {
  install_from_debian || return
  if ! command -v actionlint >/dev/null; then
    install_from_conda_forge actionlint actionlint || return
    export PATH=$PATH:$TOOLS/actionlint/bin
  fi
  if [ -z "${NODE_24:-}" ]; then
    install_from_conda_forge node 'nodejs=24' || return
    export NODE_24=$TOOLS/node/bin/node
  fi
}
