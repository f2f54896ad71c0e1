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
