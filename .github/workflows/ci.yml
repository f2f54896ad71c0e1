name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      # Two tests need a user namespace, which Ubuntu gives only to root by default.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # Tests that need Unix, Linux or a missing compiler are left out where they cannot run.
  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo run -p harness --locked -- doctor
      - run: cargo run -p harness --locked
      - run: cargo test --workspace --locked --no-fail-fast
        env:
          HARNESS_TEST_CLIPBOARD: 1

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    env:
      # So that it starts where Microsoft's C runtime is not installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # The check installs an old glibc with it.
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: .ci/build-dist --release
      - run: .ci/check-dist
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: [check, other-systems, binaries]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: binary-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes harness-*.tar.gz harness-*.whl
        env:
          GH_TOKEN: ${{ github.token }}

  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: judge
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/harness
          key: harness-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: harness-${{ matrix.shard }}-
      # The merged report decides the result, so a shard only has to write its part.
      - run: cargo run -p harness -- --changed --shard "$SHARD/2" --report "shard-$SHARD.json" || test -s "shard-$SHARD.json"
        env:
          SHARD: ${{ matrix.shard }}
          HARNESS_CACHE_DIR: ${{ runner.temp }}/harness
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: judge
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: judge
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: cargo run -p harness -- merge shard-*.json --format github --report report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
