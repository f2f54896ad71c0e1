//! Decides whether the rows of a list are the edges of a tree or a graph, and with which options.
//!
//! The *samples* are the stored inputs. The *ends* are the two columns that hold an edge's
//! vertices. For a list, `Formula::Field(list)` and the facts' bounds are about its length.

use super::Boldness;
use super::chance::{FROM_PARENT_TO_CHILD, NO_LOOPS, NO_REPEATED_EDGES};
use super::ranges::round_up;
use super::seen_graphs::{EdgeColumns, SeenGraphs};
use crate::infer::fields::{Fields, GraphOptions, Guess, Structure};
use crate::infer::formula::{FieldId, Formula};

// A few pairs of numbers have almost any property by chance. Each property is therefore guessed only
// if the samples together have this many edges. All thresholds in this file are rules of thumb.
const FEWEST_EDGES_OF_A_TREE: usize = 2;
const FEWEST_EDGES_OF_A_GRAPH: usize = 3;
const FEWEST_EDGES_WITH_NO_CYCLE: usize = 5;
const FEWEST_EDGES_FROM_PARENT_TO_CHILD: usize = 6;

/// Pairs are taken for edges only if at least this percentage of the vertices occurs in them. Other
/// pairs of small numbers, such as ranges `l r`, tend to leave more of the numbers 1 to n unused.
const LEAST_TOUCHED_PERCENT: i128 = 70;
/// A guessed upper bound on the number of edges is at least this, however small the samples are.
const SMALLEST_EDGE_LIMIT: i128 = 20;

/// What a statement says of a graph. Whatever it leaves open is taken from the inputs.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct GraphClaims {
    pub(crate) is_tree: bool,
    pub(crate) is_connected: bool,
    pub(crate) is_acyclic: bool,
    pub(crate) has_no_loops: bool,
    pub(crate) has_no_repeats: bool,
}

/// Makes a list a graph because a constraint calls it one, and keeps what earlier constraints have
/// claimed of it. Returns whether the list can be a graph.
#[must_use]
pub(crate) fn make_graph(fields: &mut Fields, list: FieldId, mut claims: GraphClaims) -> bool {
    let says_no_loops = claims.has_no_loops;
    let says_no_repeats = claims.has_no_repeats;
    if let Some(Structure::Graph { is_tree, options, .. }) = &fields[list].facts.structure {
        claims.is_tree |= is_tree;
        claims.is_connected |= options.is_connected;
        claims.is_acyclic |= options.is_acyclic;
        claims.has_no_loops |= !fields[list].guesses.contains(&NO_LOOPS);
        claims.has_no_repeats |= !fields[list].guesses.contains(&NO_REPEATED_EDGES);
    }
    let seen =
        SeenGraphs::from_bounds(fields, list).or_else(|| SeenGraphs::from_values(fields, list));
    let Some(seen) = seen else { return false };
    // The options follow the samples, so the spec would accept those that refute these claims.
    if (says_no_loops && seen.have_loops()) || (says_no_repeats && seen.have_repeated_edges()) {
        return false;
    }

    claims.is_tree = claims.is_tree || is_always_tree(fields, list, &seen);
    // A constraint such as `u < v` has made the first end a lower bound of the second.
    let EdgeColumns { from, to } = seen.columns;
    let is_ordered = fields[to].facts.lower_bounds.iter().any(|low| low.fields().contains(&from));
    set_graph(fields, list, &seen, claims, is_ordered);

    let ends_differ =
        |condition: &Formula| condition.fields().iter().all(|id| [from, to].contains(id));
    claims.has_no_loops |=
        is_ordered || claims.is_acyclic || fields.conditions.iter().any(ends_differ);
    let has_distinct_rows = fields[fields.list_element(list)].facts.is_distinct;
    claims.has_no_repeats |= has_distinct_rows || !fields[list].facts.distinct_columns.is_empty();
    let guesses = &mut fields[list].guesses;
    guesses.retain(|guess| ![NO_LOOPS, NO_REPEATED_EDGES].contains(guess));
    if !claims.is_tree && !claims.has_no_loops && !seen.have_loops() {
        guesses.push(NO_LOOPS);
    }
    if !claims.is_tree && !claims.has_no_repeats && !seen.have_repeated_edges() {
        guesses.push(NO_REPEATED_EDGES);
    }
    true
}

/// Makes a list a tree or a graph if its values suggest one. Where the constraints bound the ends
/// but mention no graph, only a tree is guessed.
pub(super) fn guess_graph(fields: &mut Fields, list: FieldId, boldness: Boldness) {
    if fields[list].facts.structure.is_some() {
        return;
    }
    let Some(columns) = EdgeColumns::of(fields, list) else { return };
    let has_bounded_ends = fields[columns.from].has_upper_bound();
    let seen = if has_bounded_ends {
        SeenGraphs::from_bounds(fields, list)
    } else {
        SeenGraphs::from_values(fields, list)
    };
    let Some(seen) = seen else { return };
    let seems_ordered = boldness.trusts_sample_patterns() && seen.have_ascending_edges();

    if seen.edge_count() >= FEWEST_EDGES_OF_A_TREE && is_always_tree(fields, list, &seen) {
        // If the constraints bound the ends but do not say `u < v`, then ascending edges in the
        // samples are chance. Such a rule would have made `u` a lower bound of `v`.
        let has_stated_order =
            !fields[columns.to].facts.lower_bounds.iter().all(Formula::is_constant);
        let is_ordered =
            if has_bounded_ends { seems_ordered && has_stated_order } else { seems_ordered };
        let claims = GraphClaims { is_tree: true, ..GraphClaims::default() };
        set_graph(fields, list, &seen, claims, is_ordered);
        fields[list].note_guess("a tree");
    } else if !has_bounded_ends && looks_like_graph(fields, list, &seen) {
        let claims = GraphClaims {
            is_connected: boldness.trusts_sample_patterns() && seen.are_connected(),
            is_acyclic: boldness.trusts_sample_patterns()
                && looks_like_dependencies(fields, list, &seen),
            ..GraphClaims::default()
        };
        set_graph(fields, list, &seen, claims, seems_ordered);
        fields[list].guesses.push(Guess::Form("a graph, and its options"));
    }
}

/// Whether the list's length is the number of vertices less one by its very formula, as with `n -
/// 1` rows, and every sample is a tree.
fn is_always_tree(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    fields.length_formula(list).plus(1) == seen.vertices && seen.are_trees()
}

/// Whether pairs of numbers are more likely edges than ranges or positions.
fn looks_like_graph(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    let touches_most_vertices =
        100 * seen.touched_vertex_count() >= LEAST_TOUCHED_PERCENT * seen.vertex_count();
    seen.edge_count() >= FEWEST_EDGES_OF_A_GRAPH
        && touches_most_vertices
        && !has_one_count_for_rows_and_vertices(fields, list, seen)
        && !looks_like_ranges(fields, list, seen)
}

/// Whether one number gives both the number of rows and the number of vertices, as in `n` followed
/// by `n` pairs. That speaks against a graph, which usually has a separate `m` for its edges.
fn has_one_count_for_rows_and_vertices(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    let vertex_fields = seen.vertices.fields();
    let vertices_follow_from_length = vertex_fields == [list];
    let length = fields[list].facts.exact.as_ref();
    let length_has_same_count = length.is_some_and(|length| length.fields() == vertex_fields);
    vertices_follow_from_length || length_has_same_count
}

/// Whether the pairs are like queries `l <= r`: some have equal ends, or they follow a list that
/// they could ask about and do not connect all vertices.
fn looks_like_ranges(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    seen.have_ascending_edges()
        && (seen.have_loops() || (follows_list_or_string(fields, list) && !seen.are_connected()))
}

/// Whether the edges look like dependencies between the elements of an earlier list, such as tasks:
/// they form no directed cycle. Edges that all ascend cannot form one anyway, so they show nothing.
fn looks_like_dependencies(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    !seen.have_ascending_edges()
        && seen.edge_count() >= FEWEST_EDGES_WITH_NO_CYCLE
        && follows_list_or_string(fields, list)
        && seen.have_no_directed_cycle()
}

/// Whether a list or a string comes before this list in the same block.
fn follows_list_or_string(fields: &Fields, list: FieldId) -> bool {
    let scope = fields.scope(list);
    (0..list).any(|earlier| fields[earlier].has_length() && fields.scope(earlier) == scope)
}

/// Records that a list is a graph, and bounds its counts so that such a graph exists. `is_ordered`
/// says whether each edge must name its smaller end first.
fn set_graph(
    fields: &mut Fields,
    list: FieldId,
    seen: &SeenGraphs,
    claims: GraphClaims,
    is_ordered: bool,
) {
    let options = graph_options(seen, claims, is_ordered);
    if claims.is_tree
        && options.is_directed
        && !fields[list].guesses.contains(&FROM_PARENT_TO_CHILD)
    {
        fields[list].guesses.push(FROM_PARENT_TO_CHILD);
    }
    let vertices = seen.vertices.clone();
    if let Some(edge_count) = fields.length_formula(list).field()
        && !vertices.fields().contains(&edge_count)
    {
        bound_edge_count(fields, edge_count, &vertices, claims, options);
    }
    if let Some(vertex_count) = vertices.field() {
        require_two_vertices(fields, vertex_count);
    }
    fields[list].facts.structure =
        Some(Structure::Graph { vertices, is_tree: claims.is_tree, options });
}

/// The options that the claims ask for, and those without which some seen graph would be illegal.
fn graph_options(seen: &SeenGraphs, claims: GraphClaims, is_ordered: bool) -> GraphOptions {
    let is_directed = if claims.is_tree {
        // In a directed tree, each edge leads from a parent to its child.
        !is_ordered
            && seen.have_one_parent_at_most()
            && seen.edge_count() >= FEWEST_EDGES_FROM_PARENT_TO_CHILD
    } else {
        // A graph that is called acyclic but is no tree is taken for a DAG. Two edges between the
        // same vertices, such as `1 2` and `2 1`, are taken for a sign of direction too.
        claims.is_acyclic || seen.have_parallel_or_opposite_edges()
    };
    GraphOptions {
        is_connected: claims.is_connected && !claims.is_tree,
        is_acyclic: claims.is_acyclic && !claims.is_tree,
        is_directed,
        has_loops: seen.have_loops(),
        has_repeated_edges: seen.have_repeated_edges(),
        is_ordered,
        counts_from_zero: seen.counts_from_zero,
    }
}

/// Keeps the field that counts the edges within what a graph on `vertices` can have. A bound that
/// already depends on another field is trusted to do that.
fn bound_edge_count(
    fields: &mut Fields,
    edge_count: FieldId,
    vertices: &Formula,
    claims: GraphClaims,
    options: GraphOptions,
) {
    let edges_of_tree = vertices.clone().plus(-1);
    // In JSON, the count is usually just the length of the array of edges. `tree(n)` decides that
    // length, so the spec must not draw it from a range as well.
    if claims.is_tree && fields.is_json {
        fields[edge_count].facts.exact = Some(edges_of_tree);
        return;
    }
    let field = &mut fields[edge_count];
    if !field.has_upper_bound() {
        let most_seen = field.seen_range().map_or(0, |seen| seen.most);
        let limit = round_up(most_seen.max(SMALLEST_EDGE_LIMIT));
        field.facts.upper_bounds.push(Formula::Number(limit));
    }
    if field.facts.upper_bounds.iter().all(Formula::is_constant)
        && let Some(most_edges) = most_edges(vertices, claims, options)
    {
        field.facts.upper_bounds.push(most_edges);
    }
    let needs_spanning_tree = claims.is_connected || claims.is_tree;
    if needs_spanning_tree && field.facts.lower_bounds.iter().all(Formula::is_constant) {
        field.facts.lower_bounds.push(edges_of_tree);
    }
}

/// The number of edges of the complete graph with these options. It is `None` if edges may repeat,
/// because then there is no limit. It is also `None` for a directed graph with loops, whose `n * n`
/// the formulas below do not cover. The generator then starts again if it draws too many edges.
fn most_edges(vertices: &Formula, claims: GraphClaims, options: GraphOptions) -> Option<Formula> {
    if options.has_repeated_edges || (options.is_directed && options.has_loops) {
        return None;
    }
    // n * (n - 1) counts each pair twice. With loops, n * (n + 1) does.
    let other_factor = vertices.clone().plus(if options.has_loops { 1 } else { -1 });
    let twice_the_pairs = vertices.clone().with("*", other_factor);
    let allows_both_directions = options.is_directed && !claims.is_acyclic;
    if allows_both_directions {
        Some(twice_the_pairs)
    } else {
        Some(twice_the_pairs.with("/", Formula::Number(2)))
    }
}

/// Gives the number of vertices a lower bound of 2, so that an edge can join two of them. It does
/// nothing if there is a lower bound already, or if a sample has fewer vertices.
fn require_two_vertices(fields: &mut Fields, vertex_count: FieldId) {
    let field = &mut fields[vertex_count];
    let has_lower_bound =
        !field.facts.lower_bounds.is_empty() || field.facts.implied_lower_bound.is_some();
    if !has_lower_bound && field.seen_range().is_some_and(|seen| seen.least >= 2) {
        field.facts.lower_bounds.push(Formula::Number(2));
    }
}
