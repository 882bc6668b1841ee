# conda env create -f environment.yml && conda activate commtrust
# The packages come through pip, from the same lock as `make run`: the bundled parsers need that version of Stanza.
# On Linux, set PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu first, to skip several GB of CUDA.
name: commtrust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -c requirements.lock
      - -e .[lab]
