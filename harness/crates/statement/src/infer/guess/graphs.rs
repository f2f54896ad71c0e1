//! Recognises rows that are the edges of a tree or a graph.

use std::collections::{HashMap, HashSet};

use harness_spec::{Spec, Style};

use super::Boldness;
use crate::infer::fields::{FieldKind, Fields, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

/// What a statement says of a graph. Whatever it leaves open is taken from the inputs.
#[derive(Clone, Copy, Default)]
pub struct GraphClaims {
    pub is_tree: bool,
    pub is_connected: bool,
    pub is_acyclic: bool,
}

/// The ends of each edge, if the rows of a list are two integers and perhaps a weight.
fn ends(fields: &Fields, list: FieldId) -> Option<[FieldId; 2]> {
    let row = &fields[fields.element(list)?];
    let is_edge = row.kind == FieldKind::Tuple
        && row.children.len() <= 3
        && row.children.iter().all(|&id| fields[id].is_integer());
    row.children
        .first_chunk()
        .copied()
        .filter(|_| is_edge && !matches!(fields[list].kind, FieldKind::List(Spread::Until(_))))
}

/// The graphs that were seen, with vertices from 1.
struct SeenGraphs {
    vertices: Formula,
    counts_from_zero: bool,
    /// Each one's number of vertices, and its edges.
    graphs: Vec<(i128, Vec<(i128, i128)>)>,
}

impl SeenGraphs {
    fn new(
        fields: &Fields,
        list: FieldId,
        vertices: Formula,
        counts_from_zero: bool,
    ) -> Option<Self> {
        let ([from, to], shift) = (ends(fields, list)?, i128::from(counts_from_zero));
        let edges: Vec<_> = fields[from]
            .numbers
            .iter()
            .zip(fields[to].numbers.iter())
            .map(|(from, to)| (from + shift, to + shift))
            .collect();
        let runs = fields.runs(from, &edges).into_iter().map(<[_]>::to_vec);
        let graphs = fields.column(&vertices, list)?.into_iter().zip(runs).collect();
        Some(Self { vertices, counts_from_zero, graphs })
            .filter(|seen| seen.all_are("directed, loops, multi"))
    }

    /// Whether every graph has these options of the spec language, which alone defines them.
    fn all_are(&self, options: &str) -> bool {
        let spec =
            Spec::parse(&format!("n = int(0, 10^7), m = int(0, 10^7)\ngraph(n, m, {options})"));
        let text = |(vertices, edges): &(i128, Vec<(i128, i128)>)| {
            edges.iter().fold(format!("{vertices} {}\n", edges.len()), |text, (from, to)| {
                text + &format!("{from} {to}\n")
            })
        };
        spec.is_ok_and(|spec| {
            self.graphs.iter().all(|graph| spec.validate(&text(graph), Style::Plain).is_ok())
        })
    }

    fn edges(&self) -> impl Iterator<Item = &(i128, i128)> {
        self.graphs.iter().flat_map(|(_, edges)| edges)
    }

    fn are_trees(&self) -> bool {
        self.all_are("connected, acyclic")
    }

    /// Whether each edge leads from a parent to its child.
    fn are_rooted(&self) -> bool {
        self.graphs.iter().all(|(_, edges)| {
            HashSet::<_>::from_iter(edges.iter().map(|edge| edge.1)).len() == edges.len()
        })
    }
}

/// Makes a list a graph whose ends are bounded by a constraint. Returns `None` if it cannot be one.
pub fn make_graph(fields: &mut Fields, list: FieldId, mut claims: GraphClaims) -> Option<()> {
    if let Some(Structure::Graph { is_tree, options, .. }) = &fields[list].facts.structure {
        claims.is_tree |= is_tree;
        claims.is_connected |= options.iter().any(|option| option == "connected");
        claims.is_acyclic |= options.iter().any(|option| option == "acyclic");
    }
    let seen = stated_graphs(fields, list).or_else(|| likely_graphs(fields, list))?;
    let [from, to] = ends(fields, list)?;
    let is_ordered = fields[to].facts.lows.iter().any(|low| low.fields().contains(&from));
    let is_tree = claims.is_tree || (has_tree_length(fields, list, &seen) && seen.are_trees());
    set_graph(fields, list, &seen, GraphClaims { is_tree, ..claims }, is_ordered);
    Some(())
}

fn stated_graphs(fields: &Fields, list: FieldId) -> Option<SeenGraphs> {
    let [from, to] = ends(fields, list)?;
    let ([low, _], [_, high]) = (&fields[from].facts.implied, &fields[to].facts.implied);
    let low = fields[from]
        .facts
        .lows
        .first()
        .or(low.as_ref())?
        .constant()
        .filter(|low| (0..=1).contains(low))?;
    let high = fields[to]
        .facts
        .highs
        .first()
        .or(high.as_ref())
        .filter(|high| high.constant().is_none())?;
    SeenGraphs::new(fields, list, high.clone().plus(1 - low), low == 0)
}

/// Takes the number of vertices to be the earlier number that bounds the ends most closely.
fn likely_graphs(fields: &Fields, list: FieldId) -> Option<SeenGraphs> {
    let [from, to] = ends(fields, list)?;
    let counts_from_zero = [from, to].iter().any(|&end| fields[end].numbers.contains(&0));
    let length = fields[list].facts.equals.as_ref();
    let counts = fields
        .visible(list)
        .into_iter()
        .filter(|&count| !fields.counts_cases(count))
        .map(Formula::Field);
    let tree = (fields.is_json && length.is_none()).then(|| Formula::Field(list).plus(1));
    let all = counts
        .chain(tree)
        .filter_map(|vertices| SeenGraphs::new(fields, list, vertices, counts_from_zero));
    all.min_by_key(|seen| {
        (
            Some(&seen.vertices) == length,
            !seen.are_trees() || seen.vertices.field().is_none(),
            seen.graphs.iter().map(|graph| graph.0).sum::<i128>(),
        )
    })
}

fn has_tree_length(fields: &Fields, list: FieldId, seen: &SeenGraphs) -> bool {
    let length = fields[list].facts.equals.clone().unwrap_or(Formula::Field(list));
    length.plus(1) == seen.vertices
}

pub fn guess(fields: &mut Fields, list: FieldId, boldness: Boldness) {
    let Some([from, to]) = ends(fields, list).filter(|_| fields[list].facts.structure.is_none())
    else {
        return;
    };
    let is_stated = fields[from].has_upper_bound();
    let Some(seen) =
        (if is_stated { stated_graphs(fields, list) } else { likely_graphs(fields, list) })
    else {
        return;
    };
    let edges = seen.edges().count();
    let is_ascending = seen.edges().all(|(from, to)| from <= to);
    if has_tree_length(fields, list, &seen) && seen.are_trees() && edges >= 2 {
        let is_ordered = is_ascending
            && (!is_stated || !fields[to].facts.lows.iter().all(|low| low.constant().is_some()));
        set_graph(
            fields,
            list,
            &seen,
            GraphClaims { is_tree: true, ..GraphClaims::default() },
            is_ordered && !boldness.doubts_patterns(),
        );
        return fields[list].guesses.push("a tree".to_owned());
    }
    // Ranges and positions are pairs of small numbers too, but do not touch most vertices.
    let mut touched: HashMap<usize, HashSet<i128>> = HashMap::new();
    for (index, (_, edges)) in seen.graphs.iter().enumerate() {
        touched.entry(index).or_default().extend(edges.iter().flat_map(|&(from, to)| [from, to]));
    }
    let covers = 10 * touched.values().map(HashSet::len).sum::<usize>() as i128
        >= 7 * seen.graphs.iter().map(|graph| graph.0).sum::<i128>();
    let has_loops = seen.edges().any(|(from, to)| from == to);
    let follows_a_list =
        (0..list).any(|id| fields[id].has_length() && fields.scope(id) == fields.scope(list));
    let is_connected = seen.all_are("connected, directed, loops, multi");
    let is_own_length = fields[list]
        .facts
        .equals
        .as_ref()
        .is_some_and(|length| length.fields() == seen.vertices.fields())
        || seen.vertices.fields() == [list];
    if is_stated
        || edges < 3
        || !covers
        || is_own_length
        || (is_ascending && (has_loops || (follows_a_list && !is_connected)))
    {
        return;
    }
    let keeps = !boldness.doubts_patterns();
    let is_acyclic = keeps
        && !is_ascending
        && edges >= 5
        && follows_a_list
        && seen.all_are("directed, acyclic, multi");
    set_graph(
        fields,
        list,
        &seen,
        GraphClaims { is_tree: false, is_connected: is_connected && keeps, is_acyclic },
        is_ascending && keeps,
    );
    fields[list].guesses.push("a graph, and its options".to_owned());
}

fn set_graph(
    fields: &mut Fields,
    list: FieldId,
    seen: &SeenGraphs,
    claims: GraphClaims,
    is_ordered: bool,
) {
    let is_directed = match claims {
        GraphClaims { is_tree: true, .. } => {
            !is_ordered && seen.are_rooted() && seen.edges().count() >= 6
        }
        _ => claims.is_acyclic || !seen.all_are("loops"),
    };
    let (has_loops, is_multi) =
        (seen.edges().any(|(from, to)| from == to), !seen.all_are("directed, loops"));
    let options = [
        (claims.is_connected && !claims.is_tree, "connected"),
        (is_directed, "directed"),
        (claims.is_acyclic && !claims.is_tree, "acyclic"),
        (has_loops, "loops"),
        (is_multi, "multi"),
        (is_ordered, "ordered"),
        (seen.counts_from_zero, "from = 0"),
    ];
    let options =
        options.into_iter().filter(|(has, _)| *has).map(|(_, option)| option.to_owned()).collect();
    let (n, length) =
        (&seen.vertices, fields[list].facts.equals.clone().unwrap_or(Formula::Field(list)));
    let count = length.field().filter(|count| !n.fields().contains(count));
    if let Some(count) = count.filter(|_| claims.is_tree && fields.is_json) {
        fields[count].facts.equals = Some(n.clone().plus(-1));
    } else if let Some(count) = count {
        let most = fields[count].seen().map_or(0, |(_, most)| most);
        let has_upper_bound = fields[count].has_upper_bound();
        let facts = &mut fields[count].facts;
        let pairs = n.clone().with("*", n.clone().plus(if has_loops { 1 } else { -1 }));
        let pairs = if is_directed && !claims.is_acyclic && !has_loops {
            pairs
        } else {
            pairs.with("/", Formula::Number(2))
        };
        facts.highs.extend(
            (!has_upper_bound).then(|| Formula::Number(super::ranges::round_up(most.max(20), 0))),
        );
        if !(is_multi || is_directed && has_loops)
            && facts.highs.iter().all(|high| high.constant().is_some())
        {
            facts.highs.push(pairs);
        }
        if (claims.is_connected || claims.is_tree)
            && facts.lows.iter().all(|low| low.constant().is_some())
        {
            facts.lows.push(n.clone().plus(-1));
        }
    }
    if let Some(vertices) = n.field().filter(|&id| {
        fields[id].facts.lows.is_empty()
            && fields[id].facts.implied[0].is_none()
            && fields[id].seen().is_some_and(|(least, _)| least >= 2)
    }) {
        fields[vertices].facts.lows.push(Formula::Number(2));
    }
    fields[list].facts.structure =
        Some(Structure::Graph { vertices: n.clone(), is_tree: claims.is_tree, options });
}
