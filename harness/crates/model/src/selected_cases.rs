//! The cases of a selection.

use std::ops::Deref;
use std::sync::Arc;

use crate::{Case, Problem};

/// A slice of cases. They are copied from the problem only if some are to be left out, because a root
/// may have tens of thousands.
#[derive(Clone, Debug)]
pub enum SelectedCases {
    /// Every case of this problem.
    AllOf(Arc<Problem>),
    /// Only these.
    Only(Vec<Case>),
}

impl SelectedCases {
    /// Leaves out the cases that are not wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(&Case) -> bool) {
        let wanted = self.iter().filter(|case| is_wanted(case)).cloned().collect();
        *self = Self::Only(wanted);
    }
}

impl Deref for SelectedCases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        match self {
            Self::AllOf(problem) => &problem.cases,
            Self::Only(cases) => cases,
        }
    }
}
