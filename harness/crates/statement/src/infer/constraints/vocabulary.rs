//! Reads a constraint that is written in English as its keywords, subjects and values. A sentence
//! with a word that is not listed here is not understood, because that word may change its meaning.

use std::collections::BTreeSet;

use super::lex::Lexeme;
use super::names::NameTable;
use super::terms::{Mention, Term, TermParser};

/// Words that add nothing to a constraint.
const FILLERS: &str = "the all of a an is are be will it its that such so only given each every both and or either \
    in to with has have there values value elements element entries integers integer numbers number array arrays \
    list lists input inputs guaranteed generated test tests cases case testcases english characters character \
    string strings order always equal equals one pairwise valid represents represent form forms forming \
    itself any by than inclusive as made can up which does do following also within composed among across over \
    given their total contains contain containing consist consists consisting made other positive whole \
    pairs pair coordinates points positions locations arranged e on";

/// Each keyword, and then the other words for it.
const KEYWORDS: [&str; 40] = [
    "distinct unique different",
    "duplicate duplicates duplicated repeated repeating multiple parallel multi",
    "no not without never",
    "sorted",
    "ascending increasing nondecreasing nondescending",
    "descending decreasing nonincreasing nonascending",
    "strictly",
    "permutation",
    "lower lowercase small",
    "upper uppercase capital",
    "letters letter alphabet alphabets alphabetic latin",
    "digits digit",
    "space spaces",
    "printable ascii",
    "symbols",
    "parentheses parenthesis brackets",
    "comma commas",
    "binary",
    "range between from",
    "most exceed exceeds",
    "least",
    "sum",
    "length lengths size",
    "same",
    "even",
    "odd",
    "divisible",
    "divides",
    "prime",
    "leading",
    "zero zeros zeroes",
    "except",
    "nodes node",
    "tree trees",
    "graph",
    "edge edges roads road connections flights",
    "connected",
    "acyclic dag",
    "self loops loop simple",
    "search bst",
];
/// After one of these, a name or a number is a bound, and no longer a subject or a value.
const BEFORE_OPERANDS: [&str; 6] = ["range", "most", "least", "divisible", "divides", "nodes"];

#[derive(Default)]
pub struct Sentence {
    pub keywords: BTreeSet<&'static str>,
    pub subjects: Vec<Mention>,
    /// Quoted words and numbers, as in "is either 'a' or 'b'".
    pub values: Vec<String>,
    pub operands: Vec<Term>,
    /// Whether it speaks of the characters of a string, and not of strings as wholes.
    pub is_about_characters: bool,
}

impl Sentence {
    pub fn read(lexemes: &[Lexeme], names: &NameTable) -> Option<Self> {
        let lexemes = without_hyphens(lexemes);
        let (mut parser, mut sentence) = (TermParser { rest: &lexemes }, Self::default());
        while let Some((first, rest)) = parser.rest.split_first() {
            let has_length =
                sentence.has("length") && !sentence.subjects.is_empty() && !sentence.has("sum");
            let wants_operand = has_length || BEFORE_OPERANDS.iter().any(|word| sentence.has(word));
            let is_name = |word: &str| {
                let is_article = word.eq_ignore_ascii_case("a")
                    && matches!(rest.first(), Some(Lexeme::Word(next)) if !["and", "is", "consists", "consist", "contains"].contains(&next.as_str()));
                let is_noun = ["node", "tree", "graph", "digits", "letters"].contains(&word)
                    && !matches!(rest.first(), Some(Lexeme::Symbol("." | "[")))
                    && (!sentence.subjects.is_empty() || word == "node");
                names.knows(word) && !is_article && !is_noun
            };
            let begins_a_term = match first {
                Lexeme::Word(word) => is_name(word) || ["min", "max"].contains(&word.as_str()),
                other => matches!(other, Lexeme::Number(_) | Lexeme::Symbol("-" | "|")),
            };
            match first {
                _ if begins_a_term => match parser.term()? {
                    Term::Name(mention)
                        if !wants_operand
                            || sentence.subjects.is_empty() && !sentence.has("nodes") =>
                    {
                        sentence.subjects.push(mention)
                    }
                    term if wants_operand || sentence.has("permutation") => {
                        sentence.operands.push(term)
                    }
                    Term::Number(number) => sentence.values.push(number.to_string()),
                    Term::Apply("-", operands)
                        if let [Term::Number(0), Term::Number(number)] = operands[..] =>
                    {
                        sentence.values.push(format!("-{number}"))
                    }
                    _ => return None,
                },
                Lexeme::Word(word) => {
                    sentence.add_word(&word.to_lowercase(), names)?;
                    parser.rest = rest;
                }
                Lexeme::Quoted(value) => {
                    sentence.values.push(value.clone());
                    parser.rest = rest;
                }
                Lexeme::Symbol("," | "(" | ")" | "[" | "]" | ":" | "/" | "." | "...") => {
                    parser.rest = rest
                }
                _ => return None,
            }
        }
        Some(sentence)
    }

    fn add_word(&mut self, word: &str, names: &NameTable) -> Option<()> {
        self.is_about_characters |=
            ["character", "letter"].iter().any(|stem| word.starts_with(stem));
        let keyword = KEYWORDS
            .iter()
            .find(|words| words.split(' ').any(|known| known == word))
            .and_then(|words| words.split(' ').next());
        let plural = [format!("{word}s"), word.trim_end_matches('s').to_owned()]
            .into_iter()
            .find(|name| name.len() > 2 && names.knows(name));
        match (keyword, plural) {
            // "A multiple of 20" is not "multiple edges".
            (Some("duplicate"), _) if word == "multiple" && !self.has("no") => {
                _ = self.keywords.insert("divisible")
            }
            (Some(keyword), _) => _ = self.keywords.insert(keyword),
            _ if FILLERS.split_whitespace().any(|filler| filler == word) || word == "i" => {}
            (None, name) => self.subjects.push(Mention { word: name?, ..Mention::default() }),
        }
        Some(())
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.keywords.contains(keyword)
    }

    /// Removes these keywords, and returns whether it had any of them.
    pub fn take(&mut self, keywords: &[&str]) -> bool {
        keywords.iter().filter(|&&keyword| self.keywords.remove(keyword)).count() > 0
    }
}

/// Joins `non-decreasing` and `lower-case` into one word, and splits `self-loops` into two.
fn without_hyphens(lexemes: &[Lexeme]) -> Vec<Lexeme> {
    let mut joined: Vec<Lexeme> = Vec::new();
    for lexeme in lexemes {
        match (&mut joined[..], lexeme) {
            ([.., Lexeme::Word(first), Lexeme::Symbol("-")], Lexeme::Word(second))
                if first.len() > 2 && second.len() > 3 =>
            {
                let is_prefix = first == "non";
                first.extend(is_prefix.then_some(second.as_str()));
                joined.pop();
                joined.extend((!is_prefix).then(|| lexeme.clone()));
            }
            _ => joined.push(lexeme.clone()),
        }
    }
    joined
}
