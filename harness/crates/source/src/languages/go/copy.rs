//! Makes a pasted Go source into a file that compiles. On LeetCode, a source names no package and
//! needs no imports.

use crate::function::driver::PastedSource;
use crate::function::outline::nesting;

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
        if needs_import(source, name) {
            imports += &format!("import {path:?}; ");
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    let without_package = source.with_blanked(source.package_line().as_slice());
    let text = without_package.replace("func main(", "func main_(");
    format!("package main; {imports}/*line :1:1*/{text}\n{uses}")
}

/// Whether the source seems to use a package, as in `sort.Ints`, and does not import it.
fn needs_import(source: &PastedSource<'_>, package: &str) -> bool {
    let is_used = source.tokens.array_windows().any(|&[before, word, dot, member]| {
        before != "." && word == package && dot == "." && member.starts_with(char::is_uppercase)
    });
    let is_imported =
        source.tokens.contains(&"import") && source.text.contains(&format!("{package}\""));
    is_used && !is_imported && !declares_at_top_level(source.tokens, package)
}

/// Whether the source has its own type, variable, function or constant of this name, with which an
/// import would clash.
fn declares_at_top_level(tokens: &[&str], name: &str) -> bool {
    let mut depth = 0;
    for &[token, next] in tokens.array_windows() {
        depth += nesting(token);
        if depth == 0 && matches!(token, "type" | "var" | "func" | "const") && next == name {
            return true;
        }
    }
    false
}
