# Python Pipecat, which __tests__/extended/pipecat.test.ts compares us with. `.ci/tools.sh` sources this.

install_pipecat() {
  install_from_debian flite:flite || return
  [ -n "${PIPECAT_PYTHON:-}" ] && return
  local venv=$TOOLS/pipecat pins=__tests__/servers/pipecat/requirements.txt
  if ! cmp -s "$pins" "$venv/requirements.txt"; then
    python3 -c 'import ensurepip' 2>/dev/null || install_from_debian python3-venv || return
    python3 -m venv --clear "$venv" || return
    "$venv/bin/pip" install -q --disable-pip-version-check -r "$pins" && cp "$pins" "$venv/requirements.txt" || return
  fi
  export PIPECAT_PYTHON=$venv/bin/python
}
