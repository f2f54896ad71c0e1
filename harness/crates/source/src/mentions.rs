//! Tells whether one source uses another, from its imports and the names in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::{name_of, non_tokens, read_small_file, span_of, tokens};
use harness_model::{Language, SourceFile};

use crate::function::{has_entry_point, syntax_of};

const IMPORT_WORDS: [&str; 6] = ["include", "require", "import", "from", "load", "path"];
const DECLARING_WORDS: [&str; 12] = [
    "const",
    "var",
    "val",
    "class",
    "interface",
    "enum",
    "record",
    "struct",
    "object",
    "type",
    "fun",
    "func",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// The language's own tools find the file.
    Imported,
    /// The compiler must be given the file.
    Compiled,
}

pub struct Mentions {
    pub path: PathBuf,
    pub language: Arc<Language>,
    pub has_entry_point: bool,
    /// The modules that it imports, and the last part of each path that it does.
    imports: HashSet<String>,
    /// For a language in which files see each other without imports, the names that it declares
    /// outside any class, and all its words.
    declared: HashSet<String>,
    words: HashSet<String>,
}

impl Mentions {
    pub fn of(SourceFile { path, language, .. }: &SourceFile) -> Self {
        // A source that cannot be read is reported when it is built.
        let text = read_small_file(path).unwrap_or_default();
        let tokens = tokens(&text, syntax_of(language));
        let is = |extensions: &[&str]| extensions.iter().any(|known| language.has_extension(known));

        let mut imports: HashSet<String> = HashSet::new();
        let statements = text.split(['\n', ';']).map(str::trim_start).filter(|_| is(&["py"]));
        for line in
            statements.filter(|line| line.starts_with("import ") || line.starts_with("from "))
        {
            imports
                .extend(line.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
        }
        for piece in non_tokens(&text, syntax_of(language)).into_iter().filter(|_| !is(&["py"])) {
            // The piece is a string after a word that imports, or a line for C's preprocessor.
            let start = span_of(piece, &text).start + piece.find(['"', '\'']).unwrap_or_default();
            let (before, literal) =
                (text[..start].rsplit('\n').next().unwrap_or_default(), &text[start..]);
            let is_code = piece.starts_with(['"', '\''])
                || (piece.starts_with('#') && is(&["c", "cpp"]) && !before.contains("//"));
            let path = literal
                .split(['"', '\''])
                .nth(1)
                .filter(|_| is_code && IMPORT_WORDS.iter().any(|word| before.contains(word)));
            imports.extend(path.and_then(|path| path.rsplit('/').next()).map(str::to_owned));
        }
        let modules = tokens.array_windows().filter(|[word, _, end]| *word == "mod" && *end == ";");
        imports.extend(modules.map(|[_, name, _]| (*name).to_owned()));

        let (mut declared, mut words, mut depth) = (HashSet::new(), HashSet::new(), 0usize);
        for &[word, next] in tokens.array_windows().filter(|_| is(&["java", "kt", "cs", "go"])) {
            depth = (depth + usize::from(word == "{")).saturating_sub(usize::from(word == "}"));
            // C# may have its classes within a namespace.
            let is_top = depth <= usize::from(words.contains("namespace"));
            if is_top && DECLARING_WORDS.contains(&word) && next.starts_with(char::is_alphabetic) {
                declared.insert(next.to_owned());
            }
            words.insert(word.to_owned());
        }
        let has_entry_point = has_entry_point(language, &text);
        Self {
            path: path.clone(),
            language: language.clone(),
            has_entry_point,
            imports,
            declared,
            words,
        }
    }

    /// Whether it may use a file or a folder with this stem. This needs no reading of that.
    pub fn may_use(&self, stem: &str) -> bool {
        // A single letter is more likely a variable than a class.
        (self.words.contains(stem) && stem.len() > 1)
            || self.imports.iter().any(|name| name == stem || stem_of(name.as_ref()) == stem)
    }

    pub fn uses(&self, other: &Self) -> Option<Link> {
        (self.path != other.path && self.language.name == other.language.name).then_some(())?;
        let (name, stem) = (name_of(other.path.file_name()?), stem_of(&other.path));
        let imports = |ending: &str| self.imports.contains(&format!("{stem}{ending}"));
        let is = |extension| self.language.has_extension(extension);
        if !self.words.is_empty() {
            let is_needed = other.declared.iter().any(|name| self.words.contains(name));
            (is_needed && self.declared.is_disjoint(&other.declared)).then_some(Link::Compiled)
        } else if is("ts") {
            // It is compiled in a copy, where its modules must lie too.
            (imports("") || imports(".js") || imports(".ts")).then_some(Link::Compiled)
        } else if self.imports.contains(&name) || (imports("") && !is("c") && !is("cpp")) {
            Some(Link::Imported)
        } else {
            [".h", ".hpp", ".hh"].into_iter().any(imports).then_some(Link::Compiled)
        }
    }
}

fn stem_of(path: &Path) -> String {
    name_of(path.file_stem().unwrap_or_default())
}
