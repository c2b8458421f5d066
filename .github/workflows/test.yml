name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    # A login shell, in which the environment of readers is active.
    shell: bash -el {0}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install the independent readers of our files
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: readers
          create-args: -c conda-forge gdal poppler ifcopenshell ezdxf trimesh pytest
          init-shell: bash
      - name: Install the packages, build and test
        run: npm test
        env:
          READERS_PYTHON: python
