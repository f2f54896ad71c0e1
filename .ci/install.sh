# shellcheck shell=bash
# Sourced by .ci/run. It installs only what is missing, on Debian or Ubuntu.

MACOS_TARGET=aarch64-apple-darwin
WINDOWS_TARGET=x86_64-pc-windows-gnu
TOOLS="$PWD/target/ci-tools"
export PATH="$PATH:$TOOLS/bin"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Each argument is COMMAND:PACKAGE.
install_packages() {
    local pair missing=()
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
}

install_packages shellcheck:shellcheck gcc:gcc g++:g++ python3:python3 pypy3:pypy3 \
    javac:default-jdk-headless node:nodejs go:golang-go kotlinc:kotlin chromium:chromium \
    mcs:mono-mcs ruby:ruby tsc:node-typescript gdb:gdb \
    wine:wine wineserver:wine64 x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix
install_packages clang++:clang llvm-symbolizer:llvm
# libc++ and the sanitizers have no command, so a program is linked with them to see whether they are there.
if ! echo 'int main() {}' | clang++ -stdlib=libc++ -fsanitize=address -include new -x c++ - -o /dev/null 2>/dev/null; then
    install_packages libc++-dev:libc++-dev libc++abi-dev:libc++abi-dev libclang-rt-dev:libclang-rt-dev
fi
rustup target add "$WINDOWS_TARGET"
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

# The linters below, and the scripts that build and check the wheel, install with pip.
python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv:python3-venv
if ! command -v ruff >/dev/null || ! command -v mypy >/dev/null; then
    python3 -m venv "$TOOLS"
    "$TOOLS/bin/pip" install -q ruff mypy
fi

# Debian has no actionlint.
if ! command -v actionlint >/dev/null; then
    if command -v micromamba >/dev/null; then
        micromamba create -y -q -p "$TOOLS/conda" -c conda-forge actionlint
        mkdir -p "$TOOLS/bin"
        ln -sf ../conda/bin/actionlint "$TOOLS/bin/"
    else
        GOBIN="$TOOLS/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
    fi
fi
