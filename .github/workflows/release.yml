name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, so that the program runs with an older C library too.
          - { runner: ubuntu-22.04, system: linux-x86_64 }
          - { runner: windows-2025, system: windows-x86_64 }
          - { runner: macos-15, system: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - name: Choose the compiler
        run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - run: cargo build --locked --release --features sound
      - run: .ci/archive target/release "mindfield-$GITHUB_REF_NAME-${{ matrix.system }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: mindfield-*.*

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Choose the compiler
        run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: web/build site
      - run: cp LICENSE-* site && zip -r "mindfield-$GITHUB_REF_NAME-site.zip" site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: mindfield-*.zip

  publish:
    needs: [desktop, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "The changes are in CHANGELOG.md, in each desktop archive." mindfield-*
        env:
          GH_TOKEN: ${{ github.token }}
