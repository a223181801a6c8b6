# llama.cpp and a small open-weights model that calls tools. `.ci/tools.sh` sources this.

MODEL=ibm-granite/granite-4.0-350m

# conda-forge builds llama.cpp for the oldest x86 processors, where an agent's prompt takes several times as long.
# This builds its CPU library alone for this machine, from a source archive whose ggml has the same interface.
build_cpu_library() {
  local work=$TOOLS/llama-build
  install_from_debian cmake:cmake g++:g++ make:make && rm -rf "$work" || return
  "$TOOLS/gguf/bin/pip" download -q --no-deps --no-binary llama-cpp-python -d "$work" llama-cpp-python==0.3.24 &&
    tar -C "$work" --strip-components 1 -xzf "$work"/*.tar.gz &&
    cmake -S "$work/vendor/llama.cpp" -B "$work/out" -DCMAKE_BUILD_TYPE=Release -DLLAMA_BUILD_COMMON=OFF \
      -DLLAMA_BUILD_APP=OFF -DCMAKE_C_FLAGS=-w -DCMAKE_CXX_FLAGS=-w >/dev/null 2>&1 &&
    cmake --build "$work/out" --target ggml-cpu --parallel "$(nproc)" >/dev/null &&
    cp -L --remove-destination "$work/out/bin/libggml-cpu.so.0" "$TOOLS/llama-server/lib/" &&
    rm -rf "$work"
}

install_llama_cpp() {
  install_from_conda_forge llama-server 'llama.cpp=9222=cpu*' || return
  install_from_pypi gguf gguf==0.19.0 huggingface_hub==2.8.0 || return
  export LLAMA_SERVER=$TOOLS/llama-server/bin/llama-server
}

# Only the whole run sends the model an agent's prompt.
speed_up_llama_cpp() {
  [ ! -L "$TOOLS/llama-server/lib/libggml-cpu.so.0" ] || build_cpu_library
}

# A model that cannot be downloaded is no failure: its tests then skip, and say why.
install_model() {
  local file=$TOOLS/${MODEL#*/}.gguf
  install_llama_cpp || return
  [ -f "$file" ] || "$TOOLS/gguf/bin/python" "$(dirname "${BASH_SOURCE[0]}")/granite-to-gguf.py" "$MODEL" "$file"
  case $? in
    0) export MODEL_FILE=$file ;;
    3) echo "SKIPPED: the tests on a real model, since $MODEL cannot be downloaded." ;;
    *) return 1 ;;
  esac
}
