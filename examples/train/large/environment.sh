# Sourced by `run` and `tune`. It installs the training libraries, and builds whom-pack.
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../../..")
tools=$root/.cache/train
python=${PYTHON:-$tools/transformers/bin/python}
export TOKENIZERS_PARALLELISM=false TRANSFORMERS_VERBOSITY=error PYTHONHASHSEED=0

if ! "$python" -c 'import torch, transformers, peft, nicknames' 2>/dev/null; then
  python3 -m venv "$tools/transformers"
  python=$tools/transformers/bin/python
  "$python" -m pip install 'torch>=2.10,<2.12' transformers==5.17.0 peft nicknames==1.0.1
fi
cmake -S "$root" -B "$tools/build" -DWHOM_TRAIN=ON >/dev/null
cmake --build "$tools/build" --target whom-pack
