name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Choose the compiler
        run: rustup toolchain install 1.95.0 --component rustfmt,clippy && rustup default 1.95.0
      - name: Make room for the builds
        run: sudo rm -rf /usr/share/dotnet /usr/local/lib/android
      - run: .ci/run
