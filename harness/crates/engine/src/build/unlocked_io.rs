//! Fast input and output often use POSIX's `getchar_unlocked` and its kin, which MinGW lacks.
//!
//! They are defined only for a source that does not compile without them, because many sources
//! define them for Windows themselves.

const STAND_INS: [(&str, &str); 11] = [
    ("getchar_unlocked", "_getchar_nolock"),
    ("putchar_unlocked", "_putchar_nolock"),
    ("getc_unlocked", "getc"),
    ("putc_unlocked", "putc"),
    ("fgetc_unlocked", "fgetc"),
    ("fputc_unlocked", "fputc"),
    ("fgets_unlocked", "fgets"),
    ("fputs_unlocked", "fputs"),
    ("fread_unlocked", "fread"),
    ("fwrite_unlocked", "fwrite"),
    ("fflush_unlocked", "fflush"),
];

/// The flags that define those which a compiler's refusal names, and its command does not have yet.
pub fn flags_for(refusal: &str, command: &[String]) -> Vec<String> {
    let named = STAND_INS.iter().filter(|(name, _)| refusal.contains(name));
    let flags = named.map(|(name, stand_in)| format!("-D{name}={stand_in}"));
    flags.filter(|flag| !command.contains(flag)).collect()
}
