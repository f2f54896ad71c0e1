//! Go: the driver is compiled beside a copy of the source, and calls its functions by reflection.

use anyhow::Result;
use harness_base::text::{Syntax, tokens};

use super::FunctionLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::{Method, Outline, capitalised, is_word, nesting, split_group};
use crate::function::parameters::ParameterStyle;

pub const GO: FunctionLanguage =
    FunctionLanguage { has_free_functions: true, ..FunctionLanguage::new("go", outline, driver) };

const CONSTRUCTOR: &str = "Constructor";
/// LeetCode imports whichever package a source uses. Each has one of its names here, to be used in
/// case the source only has a variable of the package's name, since an unused import is an error.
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

fn outline(source: &str) -> Outline<'_> {
    let (tokens, mut outline) = (tokens(source, Syntax::JavaScript), Outline::default());
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let (class, name, from_name) = match rest {
            ["type", name, ..] if is_word(name) => {
                outline.classes.push(name);
                ("", "", &rest[2..])
            }
            [name, "=", "func", "(", ..] => ("", *name, &rest[3..]),
            ["func", "(", ..] => match split_group(&rest[1..]) {
                ([.., class, _], [name, after @ ..])
                    if after.starts_with(&["("]) && *name != "func" =>
                {
                    (*class, *name, after)
                }
                (_, after) => ("", "", after),
            },
            ["func", name, "[", ..] => ("", *name, split_group(&rest[2..]).1),
            ["func", name, after @ ..] => ("", *name, after),
            _ => ("", "", split_group(rest).1),
        };
        rest = from_name;
        if is_word(name) {
            rest = read_function(source, Method::new(class, name), rest, &mut outline);
        }
    }
    outline
}

fn read_function<'t, 'a>(
    source: &'a str,
    mut method: Method<'a>,
    from_bracket: &'t [&'a str],
    outline: &mut Outline<'a>,
) -> &'t [&'a str] {
    let after = method.read_parameters(source, from_bracket, ParameterStyle::NameFirst);
    let mut depth = 0;
    let block = after.iter().enumerate().position(|(at, &word)| {
        depth += nesting(word);
        word == "{" && depth == 1 && !matches!(after[..at], [.., "interface" | "struct"])
    });
    let (result, rest) = after.split_at(block.unwrap_or(0));
    let (body, rest) = if block.is_some() { split_group(rest) } else { (&[][..], rest) };
    let result = match result {
        ["(", name, named @ .., ")"] if is_word(name) && !named.is_empty() => named,
        ["(", unnamed @ .., ")"] => unnamed,
        _ => result,
    };
    method.result = if result.is_empty() { "void".to_owned() } else { result.join(" ") };
    (method.body, method.has_receiver) = (body.to_vec(), !method.class.is_empty());
    if let (CONSTRUCTOR, [.., class]) = (method.name, result) {
        (method.class, method.is_constructor) = (class, true);
    }
    method.uncurry(source, ParameterStyle::NameFirst);
    outline.has_entry_point |= method.name == "main";
    outline.methods.extend((method.name != "init" || method.has_receiver).then_some(method));
    rest
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let class = &source.target.class;
    let constructor = if source.target.constructors.is_empty() {
        format!("func() *{class} {{ return new({class}) }}")
    } else {
        CONSTRUCTOR.to_owned()
    };
    let mut calls =
        "package main\n\nfunc main() {\nharnessRun(map[string]interface{}{\n".to_owned();
    calls.extend((!class.is_empty()).then(|| format!("\"\": {constructor},\n")));
    for method in &source.target.methods {
        let name = &method.symbol;
        calls += &match source.hidden_function().filter(|_| method.is_curried) {
            Some(hidden) => format!("{name:?}: {name}({hidden}),\n"),
            None if class.is_empty() => format!("{name:?}: {name},\n"),
            None => format!("{name:?}: (*{class}).{name},\n"),
        };
    }
    calls += "}";
    calls.extend(source.passed_classes().map(|it| format!(", {}{{}}", it.name)));
    calls += ")\n}\n";
    let mut provided = source.provided(embedded_text!("go/provided.go"));
    provided.extend(source.missing_classes().map(definition));
    // Go gives a meaning to what follows an underscore in a file's name.
    let copy = source.copy_name("go").replace('_', "-").trim_start_matches(['.', '-']).to_owned();
    let mut files = embedded!("go": "harness_main.go", "harness_json.go");
    files.extend([
        ("harness_calls.go".to_owned(), calls),
        ("harness_provided.go".to_owned(), provided),
        (copy.clone(), as_copied(source)),
    ]);
    Ok(DriverFiles { files, copy: Some(copy), ..DriverFiles::default() })
}

fn as_copied(source: &PastedSource<'_>) -> String {
    let (mut imports, mut uses) = (String::new(), String::new());
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_used = source.tokens.array_windows().any(|&[before, word, dot, member]| {
            before != "." && word == name && dot == "." && member.starts_with(char::is_uppercase)
        });
        let mut depth = 0;
        let is_declared = source.tokens.array_windows().any(|&[keyword, word]| {
            depth += nesting(keyword);
            depth == 0 && matches!(keyword, "type" | "var" | "func" | "const") && word == name
        });
        let is_imported =
            source.tokens.contains(&"import") && source.text.contains(&format!("{name}\""));
        if is_used && !is_declared && !is_imported {
            imports += &format!("import {path:?}; ");
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    let text = source.without(source.package_line()).replace("func main(", "func main_(");
    format!("package main; {imports}/*line :1:1*/{text}\n{uses}")
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let members = fields.iter().map(|(field, field_type)| {
        let spelling = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "bool".to_owned(),
            FieldType::Integers => "[]int".to_owned(),
            FieldType::Link => format!("*{name}"),
            FieldType::Links => format!("[]*{name}"),
        };
        format!("{} {spelling}; ", capitalised(field))
    });
    format!("type {name} struct {{ {}}}\n", String::from_iter(members))
}
