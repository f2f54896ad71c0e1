//! The options of a tree or a graph that the statement leaves open, and that only the samples chose.

use crate::infer::fields::{Field, Guess, Structure};

pub(super) const FROM_PARENT_TO_CHILD: Guess =
    Guess::Pattern("each edge leads from a parent to its child");
pub(super) const NO_LOOPS: Guess = Guess::Pattern("no loops");
pub(super) const NO_REPEATED_EDGES: Guess = Guess::Pattern("no repeated edges");
const PARENTS_COME_FIRST: Guess = Guess::Pattern("each parent is smaller than its child");

/// Notes that the samples alone have put each parent before its child, if they have.
pub(crate) fn note_chance_order(list: &mut Field) {
    if let Some(Structure::Parents { options, .. }) = &list.facts.structure
        && options.is_ordered
        && !list.guesses.contains(&PARENTS_COME_FIRST)
    {
        list.guesses.push(PARENTS_COME_FIRST);
    }
}

/// Takes back each of these guesses, so that a list may be all that the statement allows.
pub(super) fn drop_chance_options(list: &mut Field) {
    let chance = [FROM_PARENT_TO_CHILD, NO_LOOPS, NO_REPEATED_EDGES, PARENTS_COME_FIRST];
    for guess in list.guesses.extract_if(.., |guess| chance.contains(guess)) {
        match &mut list.facts.structure {
            Some(Structure::Graph { options, .. }) if guess == NO_LOOPS => options.has_loops = true,
            Some(Structure::Graph { options, .. }) if guess == NO_REPEATED_EDGES => {
                options.has_repeated_edges = true
            }
            Some(Structure::Graph { options, .. }) => options.is_directed = false,
            Some(Structure::Parents { options, .. }) => options.is_ordered = false,
            _ => {}
        }
    }
}
