# A tag such as v1.2.3 builds the three archives and the site, publishes the site, and attaches all four to a draft release.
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
        include:
          # A program needs a C library no older than the one it was built with, so it is built in an old system's image.
          - { os: ubuntu-latest, image: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    steps:
      - if: matrix.image
        run: |
          apt-get update && apt-get install -y build-essential ca-certificates curl git
          curl --proto =https -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - id: build
        run: |
          archive="$(scripts/package)"
          echo "archive=$archive" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: ${{ steps.build.outputs.archive }}
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/web
      - uses: actions/upload-artifact@v4
        with:
          name: archive-site
          path: target/shiftboss-site.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  pages:
    if: github.ref_type == 'tag'
    needs: site
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    outputs:
      address: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4

  release:
    # A repository without Pages still gets its release.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.archive.result == 'success' && needs.site.result == 'success' }}
    needs: [archive, site, pages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: >-
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes
          --notes "${SITE:+Play it in a browser or on a phone: $SITE}" shiftboss-*
        env:
          GH_TOKEN: ${{ github.token }}
          SITE: ${{ needs.pages.outputs.address }}
