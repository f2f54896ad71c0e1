//! The `harness` binary.

fn main() -> std::process::ExitCode {
    harness::main()
}
