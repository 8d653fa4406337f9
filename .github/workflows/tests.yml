# Lints and tests coursegen itself. pages.yml publishes the example site.
name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # tests/install-tools takes its browsers from Debian. Ubuntu has them only as snaps.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      # For the programs that Debian lacks, whose tests would otherwise be skipped.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Lint and test
        # Firefox refuses to run as root in a home folder that is another user's.
        run: HOME=/root .ci/run
