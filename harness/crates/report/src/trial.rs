//! The last lines of `harness try`.

use harness_base::text::{clip, visible_message};
use harness_base::units::show_duration;
use harness_model::{Trial, Verdict};

use super::evidence::field;
use super::style::{BAD, FAINT, paint};

/// `warnings` are the compiler's, and are shown with a failure.
pub fn ending(Trial { usage, failure, hint }: &Trial, warnings: &[String]) -> String {
    let (time, clock) =
        if usage.lacks_cpu_time { (usage.wall, " of wall time") } else { (usage.cpu, "") };
    let figures = paint(FAINT, format!("{}{clock}, {}", show_duration(time), usage.memory));
    let (line, warnings) = match failure {
        Some((verdict, cause)) => {
            (format!("{}  {cause}  {figures}", paint(BAD, verdict)), warnings)
        }
        None => (figures, &[][..]),
    };
    format!("{line}\n{}{}", field("hint", hint.as_slice()), field("compiler", warnings))
}

pub fn compile_error(solution: &str, words: &str) -> String {
    format!(
        "{}  {}\n",
        paint(BAD, Verdict::Ce),
        visible_message(&format!("{solution} does not compile:\n{}", clip(words.trim_end(), 8000)))
    )
}
