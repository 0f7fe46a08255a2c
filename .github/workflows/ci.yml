name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # The minimum version that Cargo.toml states.
      RUSTUP_TOOLCHAIN: "1.95"
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
