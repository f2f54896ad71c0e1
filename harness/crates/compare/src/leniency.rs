//! The slight differences that a wrong output may have from its answer, and the flags that allow them.

/// A larger error than the last of these is more than a matter of the last digits.
pub const TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

#[derive(Clone, Copy, Default)]
pub struct Leniency {
    pub spacing: bool,
    pub case: bool,
    pub tolerance: Option<f64>,
}

impl Leniency {
    /// Such as `only letter case differs`.
    pub fn remark(self) -> String {
        let kinds = [
            (self.spacing, "whitespace"),
            (self.case, "letter case"),
            (self.tolerance.is_some(), "the last digits"),
        ];
        let kinds =
            Vec::from_iter(kinds.into_iter().filter(|&(differs, _)| differs).map(|(_, kind)| kind));
        let verb = if kinds.len() > 1 || self.tolerance.is_some() { "differ" } else { "differs" };
        format!("only {} {verb}", kinds.join(" and "))
    }

    /// No flag allows other whitespace, so then there is no hint.
    pub fn hint(self) -> Option<String> {
        let case =
            self.case.then(|| ("--ignore-case".to_owned(), "`ignore-case = true`".to_owned()));
        let tolerance = self
            .tolerance
            .map(|error| (format!("--tolerance {error:e}"), format!("`tolerance = {error:e}`")));
        let (flags, keys): (Vec<_>, Vec<_>) = case.into_iter().chain(tolerance).unzip();
        (!self.spacing).then(|| {
            format!(
                "if the judge allows that, pass {}, or set {} in problem.toml",
                flags.join(" "),
                keys.join(" and ")
            )
        })
    }
}
