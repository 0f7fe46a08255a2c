name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      PROGRAM: optiplay${{ matrix.ending }}
      NAME: optiplay-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the program, and try it
        run: |
          cargo install --locked --path . --root "$RUNNER_TEMP/installed"
          mkdir dist "$NAME"
          cp "$RUNNER_TEMP/installed/bin/$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          "$NAME/$PROGRAM" solve stone-game 5 3 4 5 --brief | grep -F 'wins by 1'
          "$NAME/$PROGRAM" solve stone-game-iv 7 --brief | grep -F 'loses'
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python examples/python/stone_game.py | grep -F 'wins by 1'
          python examples/python/stone_game_iv.py | grep -F 'From 8, leave 7'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  # A draft, so that somebody looks before it is public.
  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md has the upgrade steps."
        env:
          GH_TOKEN: ${{ github.token }}
