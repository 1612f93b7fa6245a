name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        arguments: >-
          ${{ fromJSON(github.event_name == 'schedule' && '["--long"]'
          || '["test", "lint", "asan", "tsan", "python", "page", "board", "cross"]') }}
    runs-on: ubuntu-latest
    # Debian 12 with Node.js 20. The sanitizers' tests turn off the randomisation of addresses, which the default seccomp
    # profile forbids, and browsers need more shared memory than the default.
    container:
      image: node:20-bookworm
      options: --init --security-opt seccomp=unconfined --shm-size 2g
    env:
      DAMIER_CI_CACHE: /var/cache/damier
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      # It fetches the Emscripten that builds the board, and the tools of the Python package.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            /var/cache/damier/ccache
            /var/cache/damier/passed
          key: ci-${{ matrix.arguments }}-${{ github.sha }}
          restore-keys: ci-${{ matrix.arguments }}-
      # Firefox refuses to run as root in a home folder that is another user's.
      - run: HOME=/root .ci/run ${{ matrix.arguments }}

  # The README's command on the other systems that it names, as they come.
  systems:
    strategy:
      fail-fast: false
      matrix:
        image: ["ubuntu:22.04", "ubuntu:24.04", "debian:13"]
    runs-on: ubuntu-latest
    container:
      image: ${{ matrix.image }}
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./run test
