# A tag such as v1.2.3 builds the three archives and the site, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a program needs a C library no older than the one it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - id: build
        run: |
          archive="$(scripts/package)"
          echo "archive=$archive" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: ${{ steps.build.outputs.archive }}
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          site="$(scripts/web)"
          tar -czf shiftboss-site.tar.gz -C "$site" .
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: shiftboss-site.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [archive, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes shiftboss-*
        env:
          GH_TOKEN: ${{ github.token }}
