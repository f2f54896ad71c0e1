//! Parses the expressions in a statement, such as `n * (n - 1) / 2`, `grid[i].length` or `|S|`.

use super::latex::FRACTION;
use super::lex::Lexeme;

/// No term has more lexemes than this, which keeps its tree shallow.
const MOST_LEXEMES: usize = 120;
/// Brackets nest at most this deep, which bounds the work of trying each reading of them.
const DEEPEST_BRACKETS: usize = 6;
const FUNCTIONS: [&str; 3] = ["min", "max", "gcd"];
/// What may follow a name and a dot.
pub(super) const MEMBERS: [&str; 3] = ["length", "size", "val"];
/// The subscripts that a copy joins to their letter, as in `ai`, besides numbers.
const FLAT_INDICES: [&str; 3] = ["i", "j", "ij"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Number(i128),
    Quoted(String),
    Name(Mention),
    /// An operator, `min`, `max`, `gcd` or `sum`.
    Apply(&'static str, Vec<Term>),
    /// Several terms in brackets, as in `(x, y)`.
    Tuple(Vec<Term>),
    Dots,
}

/// A name as a statement uses it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mention {
    pub(crate) word: String,
    pub(crate) subscripts: Vec<Term>,
    /// The indices in square brackets.
    pub(crate) indices: Vec<Term>,
    /// For a whole sequence such as `a_1, ..., a_n`: the subscripts or indices of its last element.
    pub(crate) last: Option<Vec<Term>>,
    /// Whether `.length` follows it.
    pub(crate) is_length: bool,
    /// Whether it stands between bars, which mean a length or a magnitude.
    pub(crate) has_bars: bool,
}

impl Term {
    pub(crate) fn name(word: &str) -> Self {
        Self::Name(Mention::of(word))
    }

    pub(crate) fn with(self, operator: &'static str, other: Self) -> Self {
        Self::Apply(operator, vec![self, other])
    }

    /// The names in the term, but not those in their subscripts.
    pub(crate) fn mentions(&self) -> Vec<&Mention> {
        match self {
            Self::Number(_) | Self::Quoted(_) | Self::Dots => Vec::new(),
            Self::Name(mention) => vec![mention],
            Self::Apply(_, terms) | Self::Tuple(terms) => {
                terms.iter().flat_map(Self::mentions).collect()
            }
        }
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.mentions().is_empty()
    }

    pub(crate) fn as_mention(&self) -> Option<&Mention> {
        match self {
            Self::Name(mention) => Some(mention),
            _ => None,
        }
    }

    /// The word, if the term is a name with nothing after it.
    pub(crate) fn as_word(&self) -> Option<&str> {
        let mention = self.as_mention()?;
        if mention.positions().is_empty() { Some(&mention.word) } else { None }
    }
}

impl Mention {
    pub(crate) fn of(word: &str) -> Self {
        Self { word: word.to_owned(), ..Self::default() }
    }

    /// The subscripts, and then the indices.
    pub(crate) fn positions(&self) -> Vec<Term> {
        [&self.subscripts[..], &self.indices[..]].concat()
    }

    /// The word with its subscripts joined to it, so that `x_1` and `x1` are the same name.
    pub(crate) fn spelling(&self) -> String {
        let mut spelling = self.word.clone();
        for subscript in &self.subscripts {
            match subscript {
                Term::Number(number) => spelling += &number.to_string(),
                Term::Name(mention) => spelling += &mention.spelling(),
                _ => spelling += "?",
            }
        }
        spelling
    }
}

/// The stem and the subscripts of a word such as `x1`, `id2`, `ai` or `aij`.
pub(crate) fn split_flat_name(word: &str) -> Option<Mention> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if let Ok(number) = word[stem.len()..].parse() {
        return Some(Mention { subscripts: vec![Term::Number(number)], ..Mention::of(stem) });
    }
    let (letter, indices) = word.split_at_checked(1)?;
    if !FLAT_INDICES.contains(&indices) {
        return None;
    }
    let subscripts = indices.chars().map(|index| Term::name(&index.to_string())).collect();
    Some(Mention { subscripts, ..Mention::of(letter) })
}

/// Tells whether a word is a name, and not a word of the language. It is also given what follows.
pub(crate) type NameTest<'a> = &'a dyn Fn(&str, &[Lexeme]) -> bool;

#[derive(Clone, Copy)]
pub(crate) struct TermParser<'a> {
    pub(crate) rest: &'a [Lexeme],
    is_name: NameTest<'a>,
    depth: usize,
}

impl<'a> TermParser<'a> {
    pub(crate) fn new(lexemes: &'a [Lexeme], is_name: NameTest<'a>) -> Self {
        Self { rest: lexemes, is_name, depth: 0 }
    }

    /// A parser for a text in which every word is a name.
    pub(crate) fn of_formulas(lexemes: &'a [Lexeme]) -> Self {
        Self::new(lexemes, &|_, _| true)
    }

    pub(crate) fn eat(&mut self, symbol: &'static str) -> bool {
        let is_next = self.rest.first() == Some(&Lexeme::Symbol(symbol));
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    /// Takes the first of these symbols that comes next.
    pub(crate) fn eat_any(&mut self, symbols: &[&'static str]) -> Option<&'static str> {
        symbols.iter().copied().find(|symbol| self.eat(symbol))
    }

    /// Runs `parse`, and consumes nothing if it fails.
    pub(crate) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let parsed = parse(&mut ahead)?;
        *self = ahead;
        Some(parsed)
    }

    /// Reads the longest term that comes next. Nothing is consumed if there is none.
    pub(crate) fn term(&mut self) -> Option<Term> {
        let visible = self.rest.len().min(MOST_LEXEMES);
        let mut bounded = Self { rest: &self.rest[..visible], ..*self };
        let term = bounded.sum()?;
        self.rest = &self.rest[visible - bounded.rest.len()..];
        Some(term)
    }

    fn sum(&mut self) -> Option<Term> {
        let first = self.product()?;
        let mut sum = first.clone();
        let mut has_dots = false;
        while let Some((operator, term)) = self.operation(&["+", "-"], Self::product) {
            has_dots |= term == Term::Dots;
            sum = sum.with(operator, term);
        }
        // `a_1 + ... + a_n` is the sum of all `a`.
        if has_dots && let Term::Name(element) = first {
            let all = Mention { subscripts: vec![Term::name("i")], ..element };
            return Some(Term::Apply("sum", vec![Term::Name(all)]));
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        while let Some((operator, factor)) = self.operation(&["*", "/", "%"], Self::power) {
            product = product.with(operator, factor);
        }
        Some(product)
    }

    /// Reads one of these operators, and its right operand.
    fn operation(
        &mut self,
        operators: &[&'static str],
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<(&'static str, Term)> {
        self.attempt(|parser| Some((parser.eat_any(operators)?, operand(parser)?)))
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat("-") {
            return match self.power()? {
                Term::Number(number) => Some(Term::Number(-number)),
                other => Some(Term::Number(0).with("-", other)),
            };
        }
        let base = self.atom()?;
        if let Some((operator, exponent)) = self.operation(&["^"], Self::power) {
            return Some(base.with(operator, exponent));
        }
        // In `N(N-1)` and `2(N-1)`, the sign of the product is left out.
        if let [Lexeme::Symbol("("), Lexeme::Word(_), Lexeme::Symbol("+" | "-"), ..] = self.rest
            && let Some(factor) = self.attempt(Self::atom)
        {
            return Some(base.with("*", factor));
        }
        Some(base)
    }

    fn atom(&mut self) -> Option<Term> {
        if let Some(mention) = self.attempt(Self::name_or_sequence) {
            return Some(Term::Name(mention));
        }
        match self.rest.split_off_first()? {
            Lexeme::Number(number) => Some(Term::Number(*number)),
            Lexeme::Quoted(text) => Some(Term::Quoted(text.clone())),
            Lexeme::Symbol("...") => Some(Term::Dots),
            Lexeme::Symbol("(") => {
                let mut terms = self.terms_until(")")?;
                if terms.len() == 1 { terms.pop() } else { Some(Term::Tuple(terms)) }
            }
            // Two terms in square brackets are a range, which is a phrase.
            Lexeme::Symbol("[") => {
                self.terms_until("]").filter(|terms| terms.len() > 2).map(Term::Tuple)
            }
            Lexeme::Symbol("|") => self.between_bars(),
            Lexeme::Symbol(FRACTION) => Some(self.atom()?.with("/", self.atom()?)),
            Lexeme::Word(word) if word == "sum" => self.summation(),
            // A spec's division rounds down anyway. The `+ 0` shows that the statement's does too.
            Lexeme::Word(word) if word == "floor" => Some(self.atom()?.with("+", Term::Number(0))),
            Lexeme::Word(word) => {
                let function = FUNCTIONS.into_iter().find(|function| function == word)?;
                self.eat_any(&["("])?;
                let operands = self.terms_until(")")?;
                if operands.len() == 1 {
                    return None;
                }
                operands.into_iter().reduce(|left, right| left.with(function, right))
            }
            _ => None,
        }
    }

    /// Reads terms with commas between them, and the bracket that closes them.
    fn terms_until(&mut self, closing: &'static str) -> Option<Vec<Term>> {
        if self.depth == DEEPEST_BRACKETS {
            return None;
        }
        self.depth += 1;
        let mut terms = vec![self.sum()?];
        while self.eat(",") {
            terms.push(self.sum()?);
        }
        self.depth -= 1;
        self.eat_any(&[closing])?;
        Some(terms)
    }

    /// Reads what follows the first bar of `|S|` or `|a - b|`.
    fn between_bars(&mut self) -> Option<Term> {
        match self.terms_until("|")?.pop()? {
            Term::Name(mention) => Some(Term::Name(Mention { has_bars: true, ..mention })),
            other => Some(Term::Apply("abs", vec![other])),
        }
    }

    /// Reads what follows a `∑`. Its limits are taken to cover the whole sequence.
    fn summation(&mut self) -> Option<Term> {
        if self.eat("_") {
            let length = self.rest.iter().position(|lexeme| *lexeme == Lexeme::Symbol(")"))?;
            self.rest = &self.rest[length + 1..];
        }
        if self.eat("^") {
            self.atom()?;
        }
        Some(Term::Apply("sum", vec![self.atom()?]))
    }

    fn name_or_sequence(&mut self) -> Option<Mention> {
        let mut mention = self.name()?;
        if !mention.positions().is_empty() {
            mention.last = self.attempt(|parser| parser.rest_of_sequence(&mention.word));
        }
        Some(mention)
    }

    /// Reads the `, a_2, ..., a_n` of a sequence, and returns the positions of its last element.
    fn rest_of_sequence(&mut self, word: &str) -> Option<Vec<Term>> {
        let next_element = |parser: &mut Self| {
            parser.eat(",");
            parser.name().filter(|element| element.word == word)
        };
        while self.attempt(next_element).is_some() {}
        self.eat(",");
        self.eat_any(&["..."])?;
        let mut last = next_element(self)?;
        while let Some(later) = self.attempt(next_element) {
            // In "a_1, ..., a_n, a_i is the height", the last name begins a new clause.
            if later.spelling().ends_with('i') {
                break;
            }
            last = later;
        }
        Some(last.positions())
    }

    /// Reads a name with its subscripts, its indices, and a member such as `.length`.
    pub(crate) fn name(&mut self) -> Option<Mention> {
        let Lexeme::Word(word) = self.rest.split_off_first()? else { return None };
        let is_call =
            FUNCTIONS.contains(&word.as_str()) && self.rest.first() == Some(&Lexeme::Symbol("("));
        if is_call || word == "sum" || !(self.is_name)(word, self.rest) {
            return None;
        }
        let mut mention = Mention::of(word);
        if let Some(subscripts) = self.attempt(Self::subscripts) {
            mention.subscripts = subscripts;
        } else if let Some(flat) = split_flat_name(word) {
            mention = flat;
        }
        while let Some(index) = self.attempt(Self::index) {
            mention.indices.push(index);
        }
        if let [Lexeme::Symbol("."), Lexeme::Word(member), rest @ ..] = self.rest
            && MEMBERS.contains(&member.as_str())
        {
            mention.is_length = member != "val";
            let call = [Lexeme::Symbol("("), Lexeme::Symbol(")")];
            self.rest = rest.strip_prefix(&call).unwrap_or(rest);
        }
        Some(mention)
    }

    fn subscripts(&mut self) -> Option<Vec<Term>> {
        self.eat_any(&["_"])?;
        self.eat_any(&["("])?;
        let mut inner = Self { depth: self.depth, ..Self::of_formulas(self.rest) };
        let subscripts = inner.terms_until(")")?;
        self.rest = inner.rest;
        Some(subscripts)
    }

    fn index(&mut self) -> Option<Term> {
        self.eat_any(&["["])?;
        let [index] = self.terms_until("]")?.try_into().ok()?;
        Some(index)
    }
}
