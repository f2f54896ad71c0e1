//! The *outline* of a source: all that the harness knows of what is in it.
//!
//! Tree-sitter parses the source. Its tokens, comments and literals are the leaves of the tree, and
//! are taken in the same way for every language. They are right even where the tree has errors, as it
//! has wherever contest code uses a macro. Each language then adds its declarations and imports.

mod declarations;
mod files;
mod grammar;
mod leaves;
pub mod phrase;
pub mod script;
pub mod spelling;
#[cfg(test)]
mod tests;
pub mod tree;

use std::ops::Range;

use harness_base::text::span_of;
use harness_model::Language;

use crate::languages::BuiltInLanguage;
pub use declarations::{Alias, Import, Method, SpelledParameter, TypeDefinition};
pub use files::{OpenedFile, may_read_unknown_file, opened_files};
pub use grammar::{FileWords, Grammar};
pub use leaves::Literal;
use spelling::spelled;
use tree::{Node, Tree};

/// What happens when a source is run as a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// It has a `main`, or it is a script whose top level writes something.
    EntryPoint,
    /// No entry point was found, but something may hide one, such as a macro or a syntax error.
    Unknown,
    /// It only has definitions.
    Nothing,
}

/// A macro of C's preprocessor.
pub struct Macro<'a> {
    pub name: &'a str,
    /// The tokens that it stands for.
    pub body: Vec<&'a str>,
}

/// What is in a source. Every `&str` in it is a slice of `text`, so `span_of` tells where it lies.
pub struct Outline<'a> {
    pub text: &'a str,
    pub grammar: &'static Grammar,
    /// Whether there is a tree. If not, all the lists are empty.
    pub is_parsed: bool,
    /// Whether the tree has errors, so that declarations may be missing.
    pub has_errors: bool,
    pub start: Start,

    /// The code that a judge compiles, without comments and directives. A literal is one token.
    pub tokens: Vec<&'a str>,
    /// The code that a judge leaves out, such as that under `#ifdef LOCAL`.
    pub unused_tokens: Vec<&'a str>,
    /// Those macros that may have to do with the entry point, the input or files.
    pub macros: Vec<Macro<'a>>,
    /// Python's docstrings count as comments too.
    pub comments: Vec<&'a str>,
    pub literals: Vec<Literal<'a>>,
    /// Where code lies that may not run, such as the branches of an `if`.
    pub branches: Vec<Range<usize>>,

    /// The statement that names the source's package.
    pub package: Option<&'a str>,
    pub imports: Vec<Import<'a>>,
    /// The top-level classes, whose methods a driver could call.
    pub classes: Vec<&'a str>,
    /// The methods of those classes, and the free functions.
    pub methods: Vec<Method<'a>>,
    /// The types that are defined, at any depth.
    pub types: Vec<TypeDefinition<'a>>,
    pub aliases: Vec<Alias<'a>>,
    /// The names that other files see with no import, in the languages that have such.
    pub globals: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    /// Returns `None` for a language that the harness has no grammar for.
    pub fn of(language: &Language, text: &'a str) -> Option<Self> {
        let built_in = BuiltInLanguage::of(language)?;
        Some((built_in.grammar.outline)(text))
    }

    /// Parses a source, takes its leaves, and has `add_declarations` add the rest from the root of
    /// the tree.
    pub fn read(
        text: &'a str,
        grammar: &'static Grammar,
        add_declarations: fn(&mut Self, Node<'_>),
    ) -> Self {
        Self::read_copy(text, text, grammar, add_declarations)
    }

    /// Does what [`read`](Self::read) does, but parses a [`blanked`](tree::blanked) copy of the text.
    pub fn read_copy(
        text: &'a str,
        copy: &str,
        grammar: &'static Grammar,
        add_declarations: fn(&mut Self, Node<'_>),
    ) -> Self {
        let mut outline = Self::empty(text, grammar);
        let Some(tree) = grammar.parse(copy) else { return outline };
        outline.add_leaves(&tree);
        if phrase::has_any(grammar.entry_points, &outline.tokens) {
            outline.start = Start::EntryPoint;
        } else if !outline.has_errors {
            outline.start = Start::Nothing;
        }
        add_declarations(&mut outline, tree.root_node());
        outline
    }

    /// The outline of a source of which nothing is known yet.
    pub fn empty(text: &'a str, grammar: &'static Grammar) -> Self {
        Self {
            text,
            grammar,
            is_parsed: false,
            has_errors: true,
            start: Start::Unknown,
            tokens: Vec::new(),
            unused_tokens: Vec::new(),
            macros: Vec::new(),
            comments: Vec::new(),
            literals: Vec::new(),
            branches: Vec::new(),
            package: None,
            imports: Vec::new(),
            classes: Vec::new(),
            methods: Vec::new(),
            types: Vec::new(),
            aliases: Vec::new(),
            globals: Vec::new(),
        }
    }

    /// Whether the source reads its standard input in one of its language's usual ways.
    pub fn reads_input(&self) -> bool {
        self.used_code().any(|tokens| {
            let readings = phrase::find(self.grammar.input, tokens);
            readings.len() > phrase::find(self.grammar.not_input, tokens).len()
        })
    }

    /// Whether the source imports a framework for unit tests.
    pub fn imports_test_framework(&self) -> bool {
        let is_imported =
            |name: &&str| self.imports.iter().any(|import| import.path.starts_with(name));
        self.grammar.test_frameworks.iter().any(is_imported)
    }

    /// Whether the source has its own definition of a type such as `ListNode`.
    pub fn defines(&self, type_name: &str) -> bool {
        self.types.iter().any(|defined| defined.name == type_name)
    }

    /// The token `main` of each entry point, in a compiled language.
    pub fn entry_point_names(&self) -> Vec<&'a str> {
        let entry_points = phrase::find(self.grammar.entry_points, &self.tokens);
        let tokens = entry_points.iter().flat_map(|found| found.own);
        tokens.copied().filter(|token| token.eq_ignore_ascii_case("main")).collect()
    }

    /// The tokens of the code, and then those of each macro.
    fn used_code(&self) -> impl Iterator<Item = &[&'a str]> {
        let bodies = self.macros.iter().map(|defined| defined.body.as_slice());
        [self.tokens.as_slice()].into_iter().chain(bodies)
    }

    /// Where a slice of the text begins.
    pub fn start_of(&self, piece: &str) -> usize {
        span_of(piece, self.text).start
    }

    /// A node's slice of the text.
    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's child with this [`field`](tree::field) name.
    pub fn field_text(&self, node: Node<'_>, name: &str) -> Option<&'a str> {
        Some(self.text_of(tree::field(node, name)?))
    }

    /// The tokens that begin within these bytes.
    pub fn tokens_in(&self, span: Range<usize>) -> &[&'a str] {
        let first = self.tokens.partition_point(|token| self.start_of(token) < span.start);
        let count = self.tokens[first..].partition_point(|token| self.start_of(token) < span.end);
        &self.tokens[first..first + count]
    }

    /// The tokens of a node, or none if there is no node.
    pub fn tokens_of(&self, node: Option<Node<'_>>) -> Vec<&'a str> {
        node.map_or(Vec::new(), |node| self.tokens_in(node.byte_range()).to_vec())
    }

    /// How a type is [`spelled`], or an empty text if there is no node.
    pub fn spelling_of(&self, node: Option<Node<'_>>) -> String {
        spelled(&self.tokens_of(node).join(" "))
    }

    /// Notes the type that a node defines under its field `name`.
    pub fn add_type(&mut self, definition: Node<'_>, has_base: bool) {
        if let Some(name) = self.field_text(definition, "name") {
            self.types.push(TypeDefinition { name, has_base });
        }
    }

    /// Notes that the name in one node stands for the type in another.
    pub fn add_alias(&mut self, name: Option<Node<'_>>, meaning: Option<Node<'_>>) {
        if let Some(name) = name {
            let spelling = self.spelling_of(meaning);
            self.aliases.push(Alias { name: self.text_of(name), spelling });
        }
    }

    /// Notes a statement that imports from `path`, and takes no names from there.
    pub fn add_import(&mut self, statement: Node<'_>, path: &'a str, is_local: bool) {
        let statement = self.text_of(statement);
        self.imports.push(Import { statement, path, names: Vec::new(), is_local });
    }

    /// Notes that something may hide an entry point, unless one has been found.
    pub fn doubt_start(&mut self) {
        if self.start == Start::Nothing {
            self.start = Start::Unknown;
        }
    }
}

impl Grammar {
    /// Returns `None` for a text that is too long, or too unlike this language.
    pub fn parse(&self, text: &str) -> Option<Tree> {
        tree::parse(&(self.parser)(), text)
    }
}
