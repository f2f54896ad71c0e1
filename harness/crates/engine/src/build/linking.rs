//! Static linking, with which a program starts in less than half the time.

use harness_exec::CAN_LINK_STATICALLY;
use harness_model::Language;

use super::tool_family::ToolFamily;

/// The flags that link this row's programs statically, if it can be done without changing them.
pub fn static_flags(language: &Language) -> Option<&'static [&'static str]> {
    // A library's static form may be another version, and the user's own choice stands.
    let is_special = |word: &String| {
        (word.starts_with("-l") && word != "-lm")
            || ["static", "-fsanitize"].iter().any(|flag| word.contains(flag))
    };
    let may_be_static = CAN_LINK_STATICALLY && language.run == ["{binary}"];
    (may_be_static && !language.compile.iter().any(is_special)).then_some(())?;
    match ToolFamily::of(language.compile.first()?.as_ref()) {
        // The linker warns of functions that do not work in such a program. Before glibc 2.34, threads
        // work only with the whole of their library.
        ToolFamily::Gcc => {
            Some(&["-static", "-Wl,--fatal-warnings,--whole-archive,-lpthread,--no-whole-archive"])
        }
        ToolFamily::Rustc => Some(&["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]),
        _ => None,
    }
}
