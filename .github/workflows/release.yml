name: Release

# Started by hand on a branch, it builds all the files and publishes none.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-latest
    # The Linux files need this system's glibc, or a later one.
    container:
      image: node:20-bookworm
      options: --init --security-opt seccomp=unconfined
    env:
      DAMIER_CI_CACHE: /var/cache/damier
      RELEASE_TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: HOME=/root .ci/run release test
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      # A release that was made on the web site is there already.
      - run: |
          if gh release view "$GITHUB_REF_NAME"; then
            gh release upload "$GITHUB_REF_NAME" ./*
          else
            gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "Damier ${GITHUB_REF_NAME#v}" \
              --notes "See [the changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
          fi

  # The release has no files for macOS, and so does not wait for this.
  macos:
    runs-on: macos-26
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: brew install boost fmt eigen nlohmann-json esbuild
      - run: npm install --prefix "$RUNNER_TEMP" chart.js@3
      - run: |
          chart=$RUNNER_TEMP/node_modules/chart.js
          cmake -S . -B build -DDAMIER_CHART_JS="$chart/dist/chart.min.js" -DDAMIER_CHART_JS_LICENCE="$chart/LICENSE.md"
          cmake --build build --parallel 3
      - run: |
          printf 'go perft 7\n' | build/bin/damier | grep 'Nodes searched: 179740'
          build/bin/damier bench
          build/bin/damier-train evolve --out runs/first --generations 2
          build/bin/damier-train match runs/first/best.net built-in --depth 4 --games 4 --pdn match.pdn
          build/bin/damier analyze match.pdn --depth 6 --json match.jsonl
