name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/tinyhop
            ~/.m2/repository
          key: tools-${{ hashFiles('deploy/environment*.yml', '**/pom.xml') }}
      - run: .ci/run

  # What `./tinyhop test --engine` runs in a guest, here on the runner's own engine with the real base images.
  engine:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        overlay: ["", deploy/stack.sharded.yml]
    env:
      OVERLAY: ${{ matrix.overlay }}
    steps:
      - uses: actions/checkout@v5
      - run: tests/engine/checks
