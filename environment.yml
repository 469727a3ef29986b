# From this folder: conda env create -f environment.yml (or mamba, or micromamba)
name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nbconvert-core
  - numpy
  - openpyxl
  - pandas
  - scipy
  - tqdm
  - pip
  - pip:
      # The course itself, with the few small packages that it needs besides these.
      - --editable .
