//! Makes a pasted Go source into a file that compiles. On LeetCode, a source names no package and
//! needs no imports.

use crate::function::driver::PastedSource;
use crate::outline::Outline;

/// The packages that are imported for a source which seems to use them, each with any one of its
/// members. The copy ends with a line such as `var _ = sort.Ints`, because Go rejects an unused
/// import, and the source's `sort` may turn out to be a variable.
const PACKAGES: [(&str, &str); 24] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/cmplx", "Abs"),
    ("math/rand", "Int"),
    ("reflect", "TypeOf"),
    ("regexp", "Compile"),
    ("slices", "Clone[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("sync", "NewCond"),
    ("time", "Now"),
    ("unicode", "IsUpper"),
    ("unicode/utf8", "RuneLen"),
];

/// The source as a file of the package `main`, with the imports that it lacks and with no `main`
/// function. Its lines and columns stay the user's.
pub fn text_of_copy(source: &PastedSource<'_>) -> String {
    let mut imports = String::new();
    let mut uses = String::new();
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        if needs_import(&source.outline, name) {
            imports += &format!("import {path:?}; ");
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    let text = source.text_to_copy(&[]);
    format!("package main; {imports}/*line :1:1*/{text}\n{uses}")
}

/// Whether the source seems to use a package, as in `sort.Ints`, and does not import it. An import
/// would clash with a name of the source's own.
fn needs_import(outline: &Outline<'_>, package: &str) -> bool {
    let is_used = outline.tokens.array_windows().any(|&[before, word, dot, member]| {
        before != "." && word == package && dot == "." && member.starts_with(char::is_uppercase)
    });
    let is_imported = outline.imports.iter().any(|it| it.path.rsplit('/').next() == Some(package));
    is_used && !is_imported && !outline.globals.contains(&package)
}
