//! Static linking, with which a program starts in less than half the time.

use harness_exec::CAN_LINK_STATICALLY;
use harness_model::Language;

use super::tool_family::ToolFamily;

/// The linker warns of functions that do not work in a static program, so its warnings are made errors.
/// Before glibc 2.34, threads work only if the whole of their library is linked.
const GCC_FLAGS: &[&str] =
    &["-static", "-Wl,--fatal-warnings,--whole-archive,-lpthread,--no-whole-archive"];
const RUSTC_FLAGS: &[&str] = &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

/// The flags that link this language's programs statically, if that can be done without changing how
/// they behave.
pub fn static_flags(language: &Language) -> Option<&'static [&'static str]> {
    if !CAN_LINK_STATICALLY || language.run != ["{binary}"] {
        return None;
    }
    if language.compile.iter().any(|word| rules_out_static_linking(word)) {
        return None;
    }
    let compiler = language.compile.first()?;
    match ToolFamily::of(compiler.as_ref()) {
        ToolFamily::Gcc => Some(GCC_FLAGS),
        ToolFamily::Rustc => Some(RUSTC_FLAGS),
        _ => None,
    }
}

/// Whether a word of a compiler's command means that its linking must be left as it is.
fn rules_out_static_linking(word: &str) -> bool {
    // A library's static form may be another version than its shared one.
    let names_a_library = word.starts_with("-l") && word != "-lm";
    let is_users_own_choice = word.contains("static") || word.contains("-fsanitize");
    names_a_library || is_users_own_choice
}
