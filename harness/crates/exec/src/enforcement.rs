//! Describes, for the user, how well this machine can hold a program to one of its limits.

/// How one limit is enforced on this machine.
pub struct Enforcement {
    /// What is limited, such as `CPU time`.
    pub subject: &'static str,
    /// How it is measured or enforced, as a phrase to show to the user.
    pub description: String,
    /// False where this machine enforces it less well than the manual says.
    pub is_complete: bool,
}

impl Enforcement {
    /// For a limit that is enforced as the manual says.
    pub(crate) fn complete(subject: &'static str, description: &str) -> Self {
        Self { subject, description: description.to_owned(), is_complete: true }
    }

    /// For a limit that is enforced less well than the manual says.
    pub(crate) fn reduced(subject: &'static str, description: &str) -> Self {
        Self { subject, description: description.to_owned(), is_complete: false }
    }

    /// The limit on output, which is enforced in the same way on every system.
    pub(crate) fn of_output() -> Self {
        Self::complete("output", "counted as it arrives; files in the scratch folder count too")
    }
}
