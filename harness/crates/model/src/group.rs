//! The tree of groups that a problem's cases belong to.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use harness_compare::Comparison;
use harness_spec::Spec;

use super::{Case, GroupId, GroupScoring, Layout, Rules};

#[derive(Clone, Debug, Default)]
pub struct TestGroup {
    /// Empty if the group only holds the rules of a single case.
    name: String,
    parent: Option<GroupId>,
    rules: Arc<Rules>,
    /// With `None`, its members count as those of the group above it.
    pub scoring: Option<GroupScoring>,
    /// It scores nothing unless every case of these is passed. No group needs itself, even through others.
    pub needs: Vec<GroupId>,
    /// Its own `input.spec`, and the file that this is in.
    pub spec: Option<(Arc<Spec>, PathBuf)>,
    /// Where a new case of it goes, if there is such a place.
    pub layout: Option<Layout>,
}

#[derive(Clone, Debug)]
pub struct GroupTree(Vec<TestGroup>);

impl Default for GroupTree {
    fn default() -> Self {
        Self(vec![TestGroup::default()])
    }
}

impl std::ops::Index<GroupId> for GroupTree {
    type Output = TestGroup;

    fn index(&self, group: GroupId) -> &TestGroup {
        &self.0[group.0]
    }
}

impl std::ops::IndexMut<GroupId> for GroupTree {
    fn index_mut(&mut self, group: GroupId) -> &mut TestGroup {
        &mut self.0[group.0]
    }
}

impl GroupTree {
    pub fn add(&mut self, parent: GroupId, name: &str, rules: Rules) -> GroupId {
        let (name, parent, rules) = (name.to_owned(), Some(parent), rules.into());
        self.0.push(TestGroup { name, parent, rules, ..TestGroup::default() });
        GroupId(self.0.len() - 1)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each comes after the group above it.
    pub fn ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.0.len()).map(GroupId)
    }

    pub fn rules(&self, group: GroupId) -> &Arc<Rules> {
        &self[group].rules
    }

    pub fn rules_mut(&mut self, group: GroupId) -> &mut Rules {
        Arc::make_mut(&mut self[group].rules)
    }

    /// Sets the comparison of the top group, and of each group that has had the same one.
    pub fn set_comparison(&mut self, comparison: Comparison) {
        let before = self.rules(GroupId::TOP).comparison;
        for group in self.0.iter_mut().filter(|group| group.rules.comparison == before) {
            Arc::make_mut(&mut group.rules).comparison = comparison;
        }
    }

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
        self.scored_at(self[group].parent?)
    }

    pub fn holds(&self, group: GroupId, case: &Case) -> bool {
        case.groups().any(|own| self.upwards(own).any(|above| above == group))
    }

    /// The groups that this one or any above it needs, directly or through others.
    pub fn all_needs(&self, group: GroupId) -> Vec<GroupId> {
        let (mut found, mut is_found) = (Vec::new(), vec![false; self.count()]);
        let mut to_visit = Vec::from_iter(self.upwards(group));
        while let Some(group) = to_visit.pop() {
            for &need in &self[group].needs {
                if !std::mem::replace(&mut is_found[need.0], true) {
                    found.push(need);
                    to_visit.push(need);
                }
            }
        }
        found
    }

    /// The name of a group that needs itself, if there is one.
    pub fn circular_need(&self) -> Option<String> {
        let mut needy = self.ids().filter(|&id| !self[id].needs.is_empty());
        needy.find(|&id| self.all_needs(id).contains(&id)).map(|id| self.name(id))
    }

    /// The names from the top down, as in `secret/small`.
    pub fn name(&self, group: GroupId) -> String {
        let names = self.upwards(group).map(|group| self[group].name.as_str());
        let mut names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        names.reverse();
        names.join("/")
    }

    /// The groups that have a name of their own, with their whole names.
    pub fn named(&self) -> impl Iterator<Item = (GroupId, String)> {
        self.ids().filter(|&id| !self[id].name.is_empty()).map(|id| (id, self.name(id)))
    }
}
