//! The tree of groups that a problem's cases belong to, and the rules that each group sets.

use std::iter;
use std::sync::Arc;

use super::Comparison;

/// How the cases of a group are validated and judged.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Rules {
    pub comparison: Comparison,
    /// Further arguments for the checker or the interactor.
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
}

/// A group's place in its problem's [`GroupTree`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroupId(usize);

impl GroupId {
    /// The group that holds all others. It has no name, and a plain problem has no other.
    pub const TOP: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
struct TestGroup {
    name: String,
    parent: Option<GroupId>,
    rules: Arc<Rules>,
}

#[derive(Clone, Debug)]
pub struct GroupTree(Vec<TestGroup>);

impl Default for GroupTree {
    fn default() -> Self {
        Self(vec![TestGroup::default()])
    }
}

impl GroupTree {
    pub fn add(&mut self, parent: GroupId, name: &str, rules: Rules) -> GroupId {
        self.0.push(TestGroup { name: name.to_owned(), parent: Some(parent), rules: rules.into() });
        GroupId(self.0.len() - 1)
    }

    pub fn rules(&self, group: GroupId) -> &Arc<Rules> {
        &self.0[group.0].rules
    }

    pub fn top_rules_mut(&mut self) -> &mut Rules {
        Arc::make_mut(&mut self.0[GroupId::TOP.0].rules)
    }

    /// What the names of a group's cases begin with, such as `secret/small/`.
    pub fn case_prefix(&self, group: GroupId) -> String {
        iter::successors(Some(&self.0[group.0]), |group| Some(&self.0[group.parent?.0]))
            .filter(|group| group.parent.is_some())
            .fold(String::new(), |below, group| format!("{}/{below}", group.name))
    }
}
