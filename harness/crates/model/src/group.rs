//! The tree of groups that a problem's cases belong to.

use std::iter;
use std::ops::{Index, IndexMut};
use std::path::PathBuf;
use std::sync::Arc;

use harness_compare::Comparison;
use harness_spec::Spec;

use crate::{Case, GroupId, GroupScoring, Layout, Rules};

/// A set of cases that share their rules, such as a subtask or a folder of a package.
#[derive(Clone, Debug, Default)]
pub struct TestGroup {
    /// Its own part of its whole name. That is empty for the top group, and for one that only holds
    /// the rules of a single case.
    name: String,
    parent: Option<GroupId>,
    rules: Arc<Rules>,
    /// How it is scored. With `None`, its members count as those of the group above it.
    pub scoring: Option<GroupScoring>,
    /// The groups whose every case must be passed for this one to score anything. No group needs
    /// itself, even through others.
    pub needs: Vec<GroupId>,
    /// Its own `input.spec`.
    pub spec: Option<SpecFile>,
    /// Where a new case of it goes, if there is such a place.
    pub layout: Option<Layout>,
}

/// An `input.spec` that has been read.
#[derive(Clone, Debug)]
pub struct SpecFile {
    /// What it says.
    pub spec: Arc<Spec>,
    /// Where it is.
    pub path: PathBuf,
}

/// A group that has a name of its own.
pub struct NamedGroup {
    /// Its place in the [`GroupTree`].
    pub id: GroupId,
    /// Its whole name, such as `secret/small`.
    pub name: String,
}

/// All the groups of a problem, indexed by [`GroupId`]. By default there is only the top one.
#[derive(Clone, Debug)]
pub struct GroupTree(Vec<TestGroup>);

impl Default for GroupTree {
    fn default() -> Self {
        Self(vec![TestGroup::default()])
    }
}

impl Index<GroupId> for GroupTree {
    type Output = TestGroup;

    fn index(&self, group: GroupId) -> &TestGroup {
        &self.0[group.0]
    }
}

impl IndexMut<GroupId> for GroupTree {
    fn index_mut(&mut self, group: GroupId) -> &mut TestGroup {
        &mut self.0[group.0]
    }
}

impl GroupTree {
    /// Adds a group below `parent`.
    pub fn add(&mut self, parent: GroupId, name: &str, rules: Rules) -> GroupId {
        let id = GroupId(self.0.len());
        self.0.push(TestGroup {
            name: name.to_owned(),
            parent: Some(parent),
            rules: Arc::new(rules),
            ..TestGroup::default()
        });
        id
    }

    /// How many groups there are, with the top one.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// All the groups. Each comes after the group above it.
    pub fn ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.0.len()).map(GroupId)
    }

    /// The rules for a group's own cases.
    pub fn rules(&self, group: GroupId) -> &Arc<Rules> {
        &self[group].rules
    }

    /// A group's rules, to change them. The groups below it keep theirs.
    pub fn rules_mut(&mut self, group: GroupId) -> &mut Rules {
        Arc::make_mut(&mut self[group].rules)
    }

    /// Sets the comparison of the top group, and of each group that has had the same one.
    pub fn set_comparison(&mut self, comparison: Comparison) {
        let old_comparison = self.rules(GroupId::TOP).comparison;
        for group in self.ids() {
            if self.rules(group).comparison == old_comparison {
                self.rules_mut(group).comparison = comparison;
            }
        }
    }

    /// Whether the problem gives scores, and not only verdicts.
    pub fn is_scored(&self) -> bool {
        self[GroupId::TOP].scoring.is_some()
    }

    /// The group itself, and then each one above it.
    pub fn upwards(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        iter::successors(Some(group), |&group| self[group].parent)
    }

    /// The nearest group that is scored, among this one and those above it.
    pub fn scored_at(&self, group: GroupId) -> Option<GroupId> {
        self.upwards(group).find(|&group| self[group].scoring.is_some())
    }

    /// The scored group that this group is a member of.
    pub fn scored_above(&self, group: GroupId) -> Option<GroupId> {
        let parent = self[group].parent?;
        self.scored_at(parent)
    }

    /// Whether a case counts for this group, or for any below it.
    pub fn holds(&self, group: GroupId, case: &Case) -> bool {
        case.groups().any(|own| self.upwards(own).any(|above| above == group))
    }

    /// The groups that this one or any above it needs, directly or through others.
    pub fn all_needs(&self, group: GroupId) -> Vec<GroupId> {
        let mut needs = Vec::new();
        let mut is_found = vec![false; self.count()];
        let mut to_visit: Vec<GroupId> = self.upwards(group).collect();
        while let Some(visited) = to_visit.pop() {
            for &need in &self[visited].needs {
                if !is_found[need.index()] {
                    is_found[need.index()] = true;
                    needs.push(need);
                    to_visit.push(need);
                }
            }
        }
        needs
    }

    /// The name of a group that needs itself, if there is one.
    pub fn circular_need(&self) -> Option<String> {
        for group in self.ids() {
            if !self[group].needs.is_empty() && self.all_needs(group).contains(&group) {
                return Some(self.name(group));
            }
        }
        None
    }

    /// A group's whole name: the names from the top down, as in `secret/small`.
    pub fn name(&self, group: GroupId) -> String {
        let mut names: Vec<&str> = self
            .upwards(group)
            .map(|above| self[above].name.as_str())
            .filter(|name| !name.is_empty())
            .collect();
        names.reverse();
        names.join("/")
    }

    /// The groups that have a name of their own.
    pub fn named(&self) -> impl Iterator<Item = NamedGroup> {
        let ids = self.ids().filter(|&id| !self[id].name.is_empty());
        ids.map(|id| NamedGroup { id, name: self.name(id) })
    }
}
