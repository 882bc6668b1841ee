# conda env create -f environment.yml && conda activate commtrust
# The whole compendium, with JupyterLab, scikit-learn and Stanza.
# The packages come through pip, from the same lock as `make run`.
# On Linux, set PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu first, to skip several GB of CUDA.
# On an Intel Mac, which torch has left, change the last line to `-e .[lab]`.
name: commtrust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -c requirements.lock
      - -e .[evaluation,lab,stanza]
