//! Parses chains of comparisons, such as `1 <= l <= r <= n` or `1 <= n, m <= 100`.

use super::terms::{Mention, Term, TermParser};

pub(super) const COMPARISONS: [&str; 6] = ["<=", "<", ">=", ">", "==", "!="];

/// Groups of terms with a comparison between each two. It never has `>` or `>=`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub(crate) groups: Vec<Vec<Term>>,
    pub(crate) operators: Vec<&'static str>,
}

impl Chain {
    pub(crate) fn of_pair(left: Term, operator: &'static str, right: Term) -> Self {
        Self { groups: vec![vec![left], vec![right]], operators: vec![operator] }
    }

    /// Reads the chain that comes next. Nothing is consumed if there is none.
    pub(super) fn parse(parser: &mut TermParser<'_>) -> Option<Self> {
        parser.attempt(|parser| {
            let mut chain = Self { groups: vec![first_group(parser)?], operators: Vec::new() };
            while let Some(operator) = parser.eat_any(&COMPARISONS) {
                chain.operators.push(operator);
                let group = chain.next_group(parser)?;
                chain.groups.push(group);
            }
            if chain.operators.is_empty() {
                return None;
            }
            chain.ascending()
        })
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten()
    }

    pub(crate) fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.terms().flat_map(Term::mentions)
    }

    /// Each two terms that have an operator between their groups, with that operator.
    pub(crate) fn comparisons(&self) -> Vec<(&Term, &'static str, &Term)> {
        let mut comparisons = Vec::new();
        for ([lefts, rights], &operator) in self.groups.array_windows().zip(&self.operators) {
            for left in lefts {
                comparisons.extend(rights.iter().map(|right| (left, operator, right)));
            }
        }
        comparisons
    }

    /// Reads the terms after an operator, but none that begin another chain, as the `u` of
    /// `1 <= u, v <= n, u != v` does.
    fn next_group(&self, parser: &mut TermParser<'_>) -> Option<Vec<Term>> {
        let first = parser.term()?;
        if first.is_constant() {
            return Some(vec![first]);
        }
        let mut group = vec![first];
        let mut ahead = *parser;
        while let Some(term) = ahead.attempt(|parser| self.further_name(parser)) {
            group.push(term);
        }
        let next_operator = { ahead }.eat_any(&COMPARISONS);
        let is_shared = match next_operator {
            Some(operator) => self.goes_on_with(operator),
            // Only `0 <= a, b` ends in several names. In `1 <= k <= n, m is even`, a clause begins.
            None => self.operators.len() == 1,
        };
        if is_shared {
            *parser = ahead;
        } else {
            group.truncate(1);
        }
        Some(group)
    }

    /// Reads a comma, and a term with a name that the chain does not have yet.
    fn further_name(&self, parser: &mut TermParser<'_>) -> Option<Term> {
        parser.eat_any(&[","])?;
        let term = parser.term()?;
        let is_new = |mention: &&Mention| self.mentions().all(|earlier| earlier != *mention);
        let mentions = term.mentions();
        if mentions.is_empty() || !mentions.iter().all(is_new) {
            return None;
        }
        Some(term)
    }

    /// Whether an operator after several terms continues this chain. It does in `1 <= n, m <= 9`,
    /// and does not in `a <= b, c <= d` or in `1 <= a <= n, b > 0`.
    fn goes_on_with(&self, operator: &str) -> bool {
        let has_same_direction = self.operators.iter().all(|own| own[..1] == operator[..1]);
        let is_equation = operator == "==";
        has_same_direction && !is_equation && self.groups[0].iter().all(Term::is_constant)
    }

    /// The chain with `>` turned into `<`, unless it has both.
    fn ascending(mut self) -> Option<Self> {
        if !self.operators.iter().any(|operator| operator.starts_with('>')) {
            return Some(self);
        }
        self.groups.reverse();
        self.operators.reverse();
        for operator in &mut self.operators {
            *operator = match *operator {
                ">" => "<",
                ">=" => "<=",
                "==" => "==",
                _ => return None,
            };
        }
        Some(self)
    }
}

/// Reads the terms before the first operator. In `n, m, 1 <= n`, the chain begins only at the 1.
fn first_group(parser: &mut TermParser<'_>) -> Option<Vec<Term>> {
    let mut group = vec![parser.term()?];
    while parser.eat(",") {
        let term = parser.term()?;
        if term.is_constant() || group[0].is_constant() {
            return None;
        }
        group.push(term);
    }
    Some(group)
}
