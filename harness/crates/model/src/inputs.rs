//! Where a problem's new inputs come from, and where they go.

use std::path::PathBuf;
use std::sync::Arc;

use harness_spec::Spec;

use crate::{GroupId, Helper, Layout, Problem};

/// What can make new inputs for a problem, or for one of its groups.
#[derive(Clone, Debug, Default)]
pub struct InputSources {
    /// The `input.spec` of the problem or of the group.
    pub written_spec: Option<Arc<Spec>>,
    /// If there is no written spec: the inferred one, and then its *bolder* forms, which allow more
    /// inputs, such as ones with equal values.
    pub inferred_specs: Vec<Arc<Spec>>,
    /// The programs that print an input for a seed.
    pub generators: Vec<Arc<Helper>>,
    /// The files that may state the constraints, the likeliest first.
    pub statement_files: Vec<PathBuf>,
    /// Whether the sources' opening comments are read if none of those files describes the input.
    pub reads_comments: bool,
    /// The group that a new input belongs to, and where it would be saved.
    pub layout: Layout,
}

impl InputSources {
    /// The name of the statement file that holds nothing but constraints.
    pub const CONSTRAINTS_FILE: &str = "constraints.txt";

    /// What makes inputs for the whole problem.
    pub fn of(problem: &Problem) -> Self {
        Self {
            written_spec: problem.spec.clone(),
            inferred_specs: Vec::new(),
            generators: problem.helpers.generators.clone(),
            statement_files: problem.statement_files.clone(),
            reads_comments: true,
            layout: problem.layout.clone(),
        }
    }

    /// What makes inputs for one group, such as a subtask.
    ///
    /// A group with a spec of its own uses only that spec. The whole problem's spec and generators
    /// would break the group's tighter bounds, so they are used only if a validator can reject such
    /// inputs. With no group spec and no validator, the result is empty, and the caller must infer a
    /// spec from the group's cases.
    pub fn of_group(problem: &Problem, group: GroupId) -> Self {
        let mut sources = Self::of(problem);
        if let Some(file) = &problem.groups[group].spec {
            sources.written_spec = Some(file.spec.clone());
            sources.generators.clear();
        } else if problem.helpers.validators.is_empty() {
            sources.written_spec = None;
            sources.generators.clear();
            sources.statement_files.clear();
            sources.reads_comments = false;
        }
        if let Some(layout) = &problem.groups[group].layout {
            sources.layout = layout.clone();
        }
        sources.layout.group = group;
        sources
    }

    /// Whether new inputs are for a subtask, or for another group than the problem's usual one. The
    /// problem's generators need not keep to the bounds of such a group.
    pub fn is_for_narrower_group(&self, problem: &Problem) -> bool {
        let scoring = &problem.groups[self.layout.group].scoring;
        let is_subtask = scoring.as_ref().is_some_and(|scoring| scoring.is_subtask);
        is_subtask || self.layout.group != problem.layout.group
    }

    /// The written spec, or else the inferred ones.
    pub fn specs(&self) -> &[Arc<Spec>] {
        match &self.written_spec {
            Some(written) => std::slice::from_ref(written),
            None => &self.inferred_specs,
        }
    }

    /// The spec that gives the main input for each seed: the written one, or else the first inferred
    /// one. If there is a generator, an inferred spec gives only extra inputs, and is not returned.
    pub fn main_spec(&self) -> Option<&Arc<Spec>> {
        if self.written_spec.is_some() {
            self.written_spec.as_ref()
        } else if self.generators.is_empty() {
            self.inferred_specs.first()
        } else {
            None
        }
    }

    /// Whether the user has written a spec or a generator.
    pub fn can_generate(&self) -> bool {
        self.written_spec.is_some() || !self.generators.is_empty()
    }
}
