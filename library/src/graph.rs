//! Directed graphs, with nodes that count from 1.

/// An order in which `a` comes before `b` for each edge `(a, b)`, unless the edges form a cycle.
///
/// A node that waits for nothing can go next, and that may free others. The order itself is the queue
/// of free nodes, and runs dry early only at a cycle. This takes O(nodes + edges) time and memory.
pub fn topological_order(nodes: usize, edges: &[(usize, usize)]) -> Option<Vec<usize>> {
    let mut followers = vec![Vec::new(); nodes + 1];
    let mut waits_for = vec![0; nodes + 1];
    for &(before, after) in edges {
        followers[before].push(after);
        waits_for[after] += 1;
    }
    let mut order: Vec<usize> = (1..=nodes).filter(|&node| waits_for[node] == 0).collect();
    for done in 0..nodes {
        for &node in &followers[*order.get(done)?] {
            waits_for[node] -= 1;
            if waits_for[node] == 0 {
                order.push(node);
            }
        }
    }
    Some(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_order_of_four_nodes() {
        let pairs: Vec<(usize, usize)> =
            (0..16).map(|i| (i / 4 + 1, i % 4 + 1)).filter(|(a, b)| a != b).collect();
        for chosen in 0..1 << pairs.len() {
            let edges: Vec<_> =
                (0..pairs.len()).filter(|i| (chosen >> i) & 1 == 1).map(|i| pairs[i]).collect();
            let obeys = |order: &[usize]| {
                let place = |node| order.iter().position(|&other| other == node);
                (1..=4).all(|node| place(node).is_some())
                    && edges.iter().all(|&(a, b)| place(a) < place(b))
            };
            let exists = (0..256)
                .any(|code: usize| obeys(&[0, 2, 4, 6].map(|shift| (code >> shift) % 4 + 1)));
            assert_eq!(
                topological_order(4, &edges).map(|order| obeys(&order)),
                exists.then_some(true),
                "{edges:?}"
            );
        }
    }
}
