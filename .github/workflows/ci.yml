name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    name: Tests, linters and the wheel
    runs-on: ubuntu-24.04
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run <<< y

  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}, ${{ matrix.qt }} Qt
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
        include:
          - { python: "3.11", qt: oldest, constraint: PySide6-Essentials==6.8.0.2 }
          - { python: "3.14", qt: newest, constraint: PySide6-Essentials }
          - { system: ubuntu-24.04, browser: google-chrome }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      CHROMIUM: ${{ matrix.browser }}
      PIP_CONSTRAINT: constraints.txt
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: echo "${{ matrix.constraint }}" > constraints.txt
      # The answer lets it install Qt's system libraries on Ubuntu.
      - run: python packaging/test <<< y

  downloads:
    name: The download for ${{ matrix.system }}
    if: startsWith(github.ref, 'refs/tags/')
    needs: [checks, tests]
    strategy:
      matrix:
        # The oldest Ubuntu, since a Linux download needs the glibc that built it or a newer one.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: python packaging/run --version <<< y
      - run: python packaging/bundle
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/Hexdesk-*

  release:
    name: The installer, and a draft release
    needs: downloads
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq nsis
          unzip -q dist/Hexdesk-windows-*.zip -d dist
          makensis packaging/windows/installer.nsi
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/Hexdesk-*
        env:
          GH_TOKEN: ${{ github.token }}
