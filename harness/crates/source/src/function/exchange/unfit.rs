//! Why a case cannot be given to a function-style source.

/// Why a case cannot be turned into calls. None of these is the solution's fault.
#[derive(Debug, PartialEq)]
pub enum Unfit {
    /// The input cannot be read as a list of values at all.
    Unreadable(String),
    /// The input's values do not suit the source's parameters.
    BadCase(String),
    /// The source has a type that no input could be given to.
    Unsupported(String),
}

impl Unfit {
    /// Says where in the case the mistake lies, such as `call 3`, if it does lie in the case.
    pub(super) fn within(self, place: &str) -> Self {
        match self {
            Self::BadCase(why) => Self::BadCase(format!("{place}: {why}")),
            other => other,
        }
    }
}

/// A plain message about a value is about a bad case.
impl From<String> for Unfit {
    fn from(why: String) -> Self {
        Self::BadCase(why)
    }
}

/// A message quotes this much of the value that it is about.
const SHOWN_CHARACTERS: usize = 20;

/// A message such as ``expected an array at `3` ``, which quotes the start of `found`.
pub fn expected(what: &str, found: &str) -> String {
    let start: String = found.chars().take(SHOWN_CHARACTERS).collect();
    format!("expected {what} at `{start}`")
}
