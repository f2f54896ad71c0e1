//! Parses the expressions in a constraint, such as `n * (n - 1) / 2`, `grid[i].length` or `|S|`.

use super::lex::Lexeme;

/// A longer line is no constraint, and this keeps the recursion shallow.
const MOST_LEXEMES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Name(Mention),
    /// An operator, `min`, `max` or `sum`.
    Apply(&'static str, Vec<Term>),
}

/// A name as a constraint uses it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mention {
    pub word: String,
    /// Each index in brackets, with its value if it is a number.
    pub indices: Vec<Option<usize>>,
    /// Whether `.length` follows it.
    pub is_length: bool,
    /// Whether it stands between bars, which mean a length or a magnitude.
    pub has_bars: bool,
}

impl Term {
    pub fn mentions(&self) -> Vec<&Mention> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(mention) => vec![mention],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::mentions).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct TermParser<'a> {
    pub rest: &'a [Lexeme],
}

impl TermParser<'_> {
    pub fn eat(&mut self, symbol: &'static str) -> bool {
        self.rest.first() == Some(&Lexeme::Symbol(symbol)) && self.rest.split_off_first().is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        matches!(self.rest.first(), Some(Lexeme::Word(next)) if next.eq_ignore_ascii_case(word))
            && self.rest.split_off_first().is_some()
    }

    /// Reads the longest term that comes next. Nothing is consumed if there is none.
    pub fn term(&mut self) -> Option<Term> {
        let mut bounded = Self { rest: &self.rest[..self.rest.len().min(MOST_LEXEMES)] };
        let before = bounded.rest.len();
        let term = bounded.sum()?;
        self.rest = &self.rest[before - bounded.rest.len()..];
        Some(term)
    }

    fn sum(&mut self) -> Option<Term> {
        self.operands(&["+", "-"], |parser| parser.operands(&["*", "/", "%"], Self::power))
    }

    fn operands(
        &mut self,
        operators: &[&'static str],
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let mut left = operand(self)?;
        loop {
            let mut ahead = *self;
            let Some((operator, right)) = operators
                .iter()
                .find(|operator| ahead.eat(operator))
                .and_then(|operator| Some((operator, operand(&mut ahead)?)))
            else {
                return Some(left);
            };
            (*self, left) = (ahead, Term::Apply(operator, vec![left, right]));
        }
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat("-") {
            return Some(Term::Apply("-", vec![Term::Number(0), self.power()?]));
        }
        let base = self.atom()?;
        if self.eat("^") {
            return Some(Term::Apply("^", vec![base, self.power()?]));
        }
        // In `2N` and `N(N-1)`, the sign of the product is left out.
        let is_product = match (&base, self.rest) {
            (Term::Number(2..10), [Lexeme::Word(name), ..]) => name.len() == 1,
            (Term::Name(name), [Lexeme::Symbol("("), Lexeme::Word(inner), ..]) => {
                *inner == name.word
            }
            _ => false,
        };
        Some(if is_product { Term::Apply("*", vec![base, self.power()?]) } else { base })
    }

    fn atom(&mut self) -> Option<Term> {
        match self.rest.split_off_first()? {
            Lexeme::Number(number) => Some(Term::Number(*number)),
            Lexeme::Symbol("(") => self.sum().filter(|_| self.eat(")")),
            Lexeme::Symbol("|") => match self.atom().filter(|_| self.eat("|"))? {
                Term::Name(mention) => Some(Term::Name(Mention { has_bars: true, ..mention })),
                _ => None,
            },
            Lexeme::Word(word) if word == "sum" && !self.eat_word("of") => {
                Some(Term::Apply("sum", vec![self.atom()?]))
            }
            Lexeme::Word(word)
                if let Some(function) =
                    ["min", "max"].into_iter().find(|function| function == word)
                    && self.eat("(") =>
            {
                let mut result = self.sum()?;
                while self.eat(",") {
                    result = Term::Apply(function, vec![result, self.sum()?]);
                }
                self.eat(")").then_some(result)
            }
            Lexeme::Word(word) => Some(Term::Name(self.mention(word))),
            _ => None,
        }
    }

    /// Reads what follows a name.
    pub fn mention(&mut self, word: &str) -> Mention {
        let mut mention = Mention { word: word.to_owned(), ..Mention::default() };
        loop {
            let (taken, index) = match self.rest {
                [Lexeme::Symbol("["), Lexeme::Number(index), Lexeme::Symbol("]"), ..] => {
                    (3, Some(*index as usize))
                }
                [Lexeme::Symbol("["), Lexeme::Word(index), Lexeme::Symbol("]"), ..]
                    if index.len() == 1 =>
                {
                    (3, None)
                }
                [Lexeme::Symbol("."), Lexeme::Word(member), after @ ..]
                    if ["length", "size", "val"].contains(&member.as_str()) =>
                {
                    let is_call = after.starts_with(&[Lexeme::Symbol("("), Lexeme::Symbol(")")]);
                    self.rest = &after[if is_call { 2 } else { 0 }..];
                    return Mention { is_length: member != "val", ..mention };
                }
                _ => return mention,
            };
            mention.indices.push(index);
            self.rest = &self.rest[taken..];
        }
    }
}
