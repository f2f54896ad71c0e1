//! Makes sure that an input is legal, by the spec, and for each of its subtasks by that subtask's spec
//! and by each validator.

use std::sync::Arc;

use harness_base::text::display_path;
use harness_model::{Case, Data, GroupId, InputSources, SelectedProblem, SpecFile};
use harness_spec::Spec;

use super::{CaseSource, PrepareError, PreparedCase};
use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::judge::{self, CaseFiles, Conventions};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Whatever can tell a legal input from an illegal one.
pub struct Validators {
    selected: Arc<SelectedProblem>,
    /// The main spec, unless it is approximate and so may refuse a legal input.
    exact_spec: Option<Arc<Spec>>,
    programs: Vec<Runnable>,
    /// The groups that a generated input would count for if it were saved.
    groups_of_new_inputs: Vec<GroupId>,
    /// Whether those groups may have tighter bounds than the problem's generators keep to.
    is_for_narrower_group: bool,
    conventions: Conventions,
    cache: Arc<Cache>,
}

impl Validators {
    pub(super) fn new(
        selected: &Arc<SelectedProblem>,
        sources: &InputSources,
        programs: Vec<Runnable>,
        cache: &Arc<Cache>,
    ) -> Self {
        let mut groups_of_new_inputs = vec![sources.layout.group];
        groups_of_new_inputs.extend(&sources.layout.also_in);
        Self {
            selected: Arc::clone(selected),
            exact_spec: sources.main_spec().filter(|spec| !spec.is_approximate).cloned(),
            programs,
            groups_of_new_inputs,
            is_for_narrower_group: sources.is_for_narrower_group(&selected.problem),
            conventions: Conventions::of(selected),
            cache: Arc::clone(cache),
        }
    }

    /// Whether there is an exact spec or a validator program.
    pub fn can_validate(&self) -> bool {
        self.exact_spec.is_some() || self.has_programs()
    }

    pub fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    /// Whether anything could refuse the input of this case.
    pub(super) fn has_any_for(&self, case: &Case) -> bool {
        self.can_validate() || case.groups().any(|group| self.selected.groups[group].spec.is_some())
    }

    /// Fails with [`PrepareError::IllegalInput`] or [`PrepareError::OutsideGroup`] if anything refuses the case's input.
    pub(super) fn check(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        source: CaseSource<'_>,
    ) -> Result<(), PrepareError> {
        // The spec is not asked about an input that it made itself.
        let is_from_spec = match source {
            CaseSource::Listed(listed) => matches!(listed.input, Data::FromSpec { .. }),
            CaseSource::Generated(input) => input.structure.is_some() && !input.is_guess(),
        };
        if !is_from_spec
            && let Some(spec) = &self.exact_spec
            && let Some(why) = self.refusal_by(spec, case)?
        {
            return Err(PrepareError::IllegalInput(why));
        }
        if let CaseSource::Listed(listed) = source {
            let groups: Vec<GroupId> = listed.groups().collect();
            return self.check_for_groups(worker, &groups, case);
        }
        match self.check_for_groups(worker, &self.groups_of_new_inputs, case) {
            Err(PrepareError::IllegalInput(why)) if self.is_for_narrower_group => {
                Err(PrepareError::OutsideGroup(why))
            }
            other => other,
        }
    }

    fn check_for_groups(
        &self,
        worker: &mut Worker,
        groups: &[GroupId],
        case: &PreparedCase,
    ) -> Result<(), PrepareError> {
        self.check_by_specs_of(groups, case)?;
        self.check_by_programs(worker, groups, case)
    }

    /// Why the spec refuses the case's input, if it does.
    fn refusal_by(&self, spec: &Spec, case: &PreparedCase) -> anyhow::Result<Option<String>> {
        let text = case.files().input_text()?;
        Ok(spec.validate(&String::from_utf8_lossy(&text), self.selected.style()).err())
    }

    /// Asks the exact spec of each of these groups, but for one that is the main spec.
    fn check_by_specs_of(
        &self,
        groups: &[GroupId],
        case: &PreparedCase,
    ) -> Result<(), PrepareError> {
        for &group in groups {
            let Some(SpecFile { spec, path }) = &self.selected.groups[group].spec else { continue };
            let is_main = self.exact_spec.as_ref().is_some_and(|main| Arc::ptr_eq(main, spec));
            if is_main || spec.is_approximate {
                continue;
            }
            if let Some(why) = self.refusal_by(spec, case)? {
                let path = display_path(path);
                return Err(PrepareError::IllegalInput(format!("by {path}, {why}")));
            }
        }
        Ok(())
    }

    /// Asks each validator once for each of these groups, with that group's arguments.
    fn check_by_programs(
        &self,
        worker: &mut Worker,
        groups: &[GroupId],
        case: &PreparedCase,
    ) -> Result<(), PrepareError> {
        for &group in groups {
            for validator in &self.programs {
                if let Some(why) = self.refusal_by_program(worker, validator, group, case)? {
                    return Err(PrepareError::IllegalInput(self.with_subtask(group, why)));
                }
            }
        }
        Ok(())
    }

    /// Names the group before the reason for a refusal, if it is a subtask.
    fn with_subtask(&self, group: GroupId, why: String) -> String {
        let groups = &self.selected.groups;
        let is_subtask = groups[group].scoring.as_ref().is_some_and(|scoring| scoring.is_subtask);
        if is_subtask { format!("in the subtask `{}`, {why}", groups.name(group)) } else { why }
    }

    /// Why a validator refuses the input for this group, if it does. It is not run if the cache knows
    /// that it has approved this very input with the same arguments.
    fn refusal_by_program(
        &self,
        worker: &mut Worker,
        validator: &Runnable,
        group: GroupId,
        case: &PreparedCase,
    ) -> anyhow::Result<Option<String>> {
        let rules = self.selected.groups.rules(group);
        let key = case.cache_key()?.map(|input| {
            let work = ("legal", validator, &self.conventions, rules, input);
            ResultKey::new(&self.cache, &work, [&validator.program])
        });
        if let Some(key) = &key
            && let Some(earlier) = key.of_earlier_run()
            && self.cache.recall(earlier.key) == Some(true)
        {
            return Ok(None);
        }
        let files = CaseFiles { rules, ..case.files() };
        let refusal = judge::validate(&self.conventions, validator, worker, files)?;
        validator.stamps.check()?;
        case.stamps.check()?;
        if refusal.is_none()
            && let Some(key) = key
            && let Some(current) = key.of_this_run(Dependencies::default())
        {
            self.cache.remember(current, &true);
        }
        Ok(refusal)
    }
}
