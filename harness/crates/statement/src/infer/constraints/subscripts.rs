//! Rewrites constraints whose subscripts matter. What is left has only subscripts that mean "each".

use super::lex::Lexeme;

/// `A` and `1` of `A_1`.
fn split(lexeme: &Lexeme) -> Option<(&str, &str)> {
    let Lexeme::Word(word) = lexeme else { return None };
    word.rsplit_once('_')
        .filter(|(stem, subscript)| !stem.is_empty() && (1..=2).contains(&subscript.len()))
}

/// Whether a subscript picks one element, as those of `A_1` and `A_N` do.
fn is_one_element(subscript: &str) -> bool {
    !subscript.chars().all(|c| ('h'..='k').contains(&c))
}

fn words(text: &str) -> impl Iterator<Item = Lexeme> {
    text.split(' ').map(|word| Lexeme::Word(word.to_owned()))
}

fn order(operator: &str, is_reversed: bool) -> Option<String> {
    let strictly = match operator {
        "<" | ">" => "strictly",
        "<=" | ">=" => "sorted",
        _ => return None,
    };
    let direction =
        if operator.starts_with('>') == is_reversed { "ascending" } else { "descending" };
    Some(format!("is {strictly} {direction}"))
}

pub fn rewrite(lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    let has_dots = lexemes.contains(&Lexeme::Symbol("..."));
    between_elements(&lexemes).or_else(|| sorted_chain(&lexemes)).unwrap_or_else(|| {
        // With no dots, `x_1` is a name of its own, and says nothing of any other `x`.
        let own_name = |lexeme: Lexeme| match split(&lexeme) {
            Some((stem, subscript)) if !has_dots && is_one_element(subscript) => {
                Lexeme::Word(format!("{stem}{subscript}"))
            }
            _ => lexeme,
        };
        lexemes.into_iter().map(own_name).collect()
    })
}

/// `A_i != A_j`, `(x_i, y_i) != (x_j, y_j)` and `A_i < A_j`, perhaps with a remark on the indices.
fn between_elements(lexemes: &[Lexeme]) -> Option<Vec<Lexeme>> {
    let at = lexemes
        .iter()
        .position(|lexeme| matches!(lexeme, Lexeme::Symbol("!=" | "<" | "<=" | ">" | ">=")))?;
    let (left, [Lexeme::Symbol(operator), rest @ ..]) = lexemes.split_at(at) else { return None };
    let (right, remark) = rest.split_at_checked(left.len())?;
    let is_alike = |(own, other): (&Lexeme, &Lexeme)| match split(own).zip(split(other)) {
        Some(((stem, index), (other_stem, other_index))) => {
            stem == other_stem
                && index != other_index
                && !is_one_element(index)
                && !is_one_element(other_index)
        }
        None => own == other && matches!(own, Lexeme::Symbol("(" | "," | ")")),
    };
    let is_remark =
        matches!(remark.first(), None | Some(Lexeme::Symbol("(" | ",") | Lexeme::Word(_)))
            && remark.iter().all(|lexeme| split(lexeme).is_none());
    (!left.is_empty() && is_remark && left.iter().zip(right).all(is_alike)).then_some(())?;
    let claim = match (*operator, left) {
        ("!=", _) => "are distinct".to_owned(),
        (_, [first]) => order(operator, split(first) > split(&right[0]))?,
        _ => return None,
    };
    Some(left.iter().cloned().chain(words(&claim)).collect())
}

/// `1 <= A_1 < A_2 < ... < A_N <= 100` becomes `1 <= A_i <= 100; A_i is strictly ascending`.
fn sorted_chain(lexemes: &[Lexeme]) -> Option<Vec<Lexeme>> {
    let dots = lexemes.iter().position(|lexeme| *lexeme == Lexeme::Symbol("..."))?;
    let (link @ Lexeme::Symbol(operator), (stem, _)) =
        (lexemes.get(dots + 1)?, split(lexemes.get(dots + 2)?)?)
    else {
        return None;
    };
    let is_element = |lexeme: &Lexeme| split(lexeme).is_some_and(|(own, _)| own == stem);
    let (first, last) =
        (lexemes.iter().position(is_element)?, lexemes.iter().rposition(is_element)?);
    lexemes[first..=last]
        .iter()
        .all(|lexeme| is_element(lexeme) || lexeme == link || *lexeme == lexemes[dots])
        .then_some(())?;
    let each = Lexeme::Word(format!("{stem}_i"));
    let mut rewritten =
        [&lexemes[..first], std::slice::from_ref(&each), &lexemes[last + 1..]].concat();
    if rewritten.len() > 1 {
        rewritten.extend([Lexeme::Symbol(";"), each]);
    }
    rewritten.extend(words(&order(operator, false)?));
    Some(rewritten)
}
