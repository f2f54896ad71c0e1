//! The slight differences that a wrong output may have from its answer, and the flags that allow
//! them.

/// The tolerances that a hint may offer, least first. An error above the largest gets no hint,
/// because it is unlikely to be mere rounding.
pub(super) const USUAL_TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// What would have to be allowed for a wrong output to be right.
#[derive(Clone, Copy, Default)]
pub(super) struct Leniency {
    /// Any whitespace may stand for any other.
    pub(super) spacing: bool,
    /// Letters may be in the other case.
    pub(super) case: bool,
    /// Numbers may have this error, absolute or relative.
    pub(super) tolerance: Option<f64>,
}

impl Leniency {
    /// Says what differs, as in `only letter case differs`.
    pub(super) fn remark(self) -> String {
        let mut differences = Vec::new();
        if self.spacing {
            differences.push("whitespace");
        }
        if self.case {
            differences.push("letter case");
        }
        if self.tolerance.is_some() {
            differences.push("the last digits");
        }
        let is_plural = differences.len() > 1 || self.tolerance.is_some();
        let verb = if is_plural { "differ" } else { "differs" };
        format!("only {} {verb}", differences.join(" and "))
    }

    /// Names the flags and the keys that would allow the difference. There is no hint if whitespace
    /// differs, because no flag allows that.
    pub(super) fn hint(self) -> Option<String> {
        if self.spacing {
            return None;
        }
        let mut flags = Vec::new();
        let mut keys = Vec::new();
        if self.case {
            flags.push("--ignore-case".to_owned());
            keys.push("`ignore-case = true`".to_owned());
        }
        if let Some(error) = self.tolerance {
            flags.push(format!("--tolerance {error:e}"));
            keys.push(format!("`tolerance = {error:e}`"));
        }
        Some(format!(
            "if the judge allows that, pass {}, or set {} in problem.toml",
            flags.join(" "),
            keys.join(" and ")
        ))
    }
}
