//! Fast input and output often use POSIX's `getchar_unlocked` and its kin, which MinGW lacks.
//!
//! They are defined only for a source that does not compile without them, because many sources
//! define them for Windows themselves.

/// Each function that MinGW lacks, with the one to use in its place.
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

/// The flags that define the functions which a compiler's refusal names. Flags that the command has
/// already are left out.
pub fn flags_for(refusal: &str, command: &[String]) -> Vec<String> {
    let mut flags = Vec::new();
    for (function, stand_in) in STAND_INS {
        let flag = format!("-D{function}={stand_in}");
        if refusal.contains(function) && !command.contains(&flag) {
            flags.push(flag);
        }
    }
    flags
}
