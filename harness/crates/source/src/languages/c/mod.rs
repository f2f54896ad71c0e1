//! C: the driver includes the source, and its calls are written out from the signatures. An array
//! comes with parameters for its sizes, and a class is a `struct` with functions named after it.

pub mod bundle;

use anyhow::{Result, bail};
use harness_base::text::Syntax;
use harness_model::{ElementType, Signature, ValueType};

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::{Method, Outline, SpelledParameter, capitalised, is_word};

pub const C: FunctionLanguage =
    FunctionLanguage { has_free_functions: true, ..FunctionLanguage::new("c", outline, driver) };

const SCALARS: &str = "int long short unsigned signed bool float double char size_t int32_t int64_t uint32_t uint64_t";

/// What a parameter stands for.
#[derive(Clone, Copy, PartialEq)]
enum ParameterUse {
    Object,
    Argument,
    Size,
    RowSizes,
    ResultSize,
    ResultRowSizes,
}

fn functions(source: &str) -> Outline<'_> {
    BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &[],
        entry_method: None,
        is_public: |_, _| true,
    }
    .outline(source)
}

fn stars(spelling: &str) -> usize {
    spelling.matches(['*', '[']).count()
}

fn base(spelling: &str) -> String {
    let words = spelling.split(' ').take_while(|&word| word != "[");
    Vec::from_iter(words.filter(|word| is_word(word) && !matches!(*word, "const" | "restrict")))
        .join(" ")
}

fn purposes(parameters: &[SpelledParameter<'_>], has_object: bool) -> Vec<ParameterUse> {
    let mut purposes: Vec<ParameterUse> = Vec::new();
    let is_int = |index: usize, count: usize| {
        parameters.get(index).is_some_and(|it| {
            stars(&it.spelling) == count && matches!(&*base(&it.spelling), "int" | "size_t")
        })
    };
    // A string or a node is a pointer without being an array.
    let depth = |it: &SpelledParameter<'_>| {
        let base = base(&it.spelling);
        let is_number = base != "char"
            && base.split(' ').all(|word| SCALARS.split(' ').any(|it| it == word) || word == "ll");
        stars(&it.spelling).saturating_sub(usize::from(!is_number))
    };
    for (index, parameter) in parameters.iter().enumerate() {
        let name = parameter.name.to_lowercase();
        let is_size_of = |array: &SpelledParameter<'_>| {
            depth(array) > 0
                || (stars(&array.spelling) > 0
                    && name == format!("{}size", array.name.to_lowercase()))
        };
        purposes.push(match purposes.last() {
            None if has_object => ParameterUse::Object,
            Some(ParameterUse::Argument)
                if is_int(index, 0) && is_size_of(&parameters[index - 1]) =>
            {
                ParameterUse::Size
            }
            Some(ParameterUse::Size)
                if is_int(index, 1)
                    && (depth(&parameters[index - 2]) > 1 || name.contains("colsize")) =>
            {
                ParameterUse::RowSizes
            }
            _ if is_int(index, 1) && !is_int(index + 1, 0) => ParameterUse::ResultSize,
            _ if is_int(index, 2) && !is_int(index + 1, 0) => ParameterUse::ResultRowSizes,
            _ => ParameterUse::Argument,
        });
    }
    purposes
}

/// The type as the other languages would spell it. `depth` tells how many sizes come with it.
fn as_array(spelling: &str, depth: usize) -> String {
    let is_string = base(spelling) == "char" && stars(spelling) > depth;
    let element = if is_string { "string".to_owned() } else { base(spelling) };
    element + &" [ ]".repeat(depth)
}

fn outline(source: &str) -> Outline<'_> {
    let mut outline = functions(source);
    let constructors = outline.methods.iter().filter_map(|method| {
        let prefix =
            method.name.strip_suffix("Create").or(method.name.strip_suffix("Constructor"))?;
        let class = method.result.split(' ').rfind(|word| is_word(word))?;
        Some((method.name, prefix, &source[source.find(class)?..][..class.len()]))
    });
    let constructors = Vec::from_iter(constructors);
    outline.classes.extend(constructors.iter().map(|(.., class)| *class));
    for method in &mut outline.methods {
        for &(constructor, prefix, class) in &constructors {
            let takes_object = method
                .parameters
                .first()
                .is_some_and(|it| it.spelling.split(' ').any(|word| word == class));
            if method.symbol == constructor {
                (method.class, method.is_constructor) = (class, true);
            } else if takes_object && !method.is_constructor {
                (method.class, method.has_receiver) = (class, true);
                method.name = method
                    .symbol
                    .strip_prefix(prefix)
                    .filter(|it| !it.is_empty())
                    .unwrap_or(method.symbol);
            }
        }
        merge_sizes(method);
    }
    outline.methods.retain(|method| !(method.has_receiver && method.name == "Free"));
    outline
}

fn merge_sizes(method: &mut Method<'_>) {
    let purposes = purposes(&method.parameters, method.has_receiver);
    let is_of_result =
        |it: &&ParameterUse| matches!(it, ParameterUse::ResultSize | ParameterUse::ResultRowSizes);
    method.result = as_array(&method.result, purposes.iter().filter(is_of_result).count());
    let parameters = std::mem::take(&mut method.parameters).into_iter().enumerate();
    for (index, mut parameter) in
        parameters.filter(|(index, _)| purposes[*index] == ParameterUse::Argument)
    {
        let sizes = purposes[index + 1..]
            .iter()
            .take_while(|it| matches!(it, ParameterUse::Size | ParameterUse::RowSizes));
        parameter.spelling = as_array(&parameter.spelling, sizes.count());
        method.parameters.push(parameter);
    }
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let (functions, target) = (functions(source.text), source.target);
    let mut calls = "static const struct harness_class harness_classes[] = {\n".to_owned();
    calls.extend(source.passed_classes().map(description));
    calls += "{0}};\n\nstatic void harness_call(void) {\nstatic void* harness_object;\n";
    for (index, signature) in target.signatures().enumerate() {
        let Some(function) = functions.methods.iter().find(|it| it.name == signature.symbol) else {
            continue;
        };
        calls += &call_of(signature, &function.parameters, index >= target.methods.len())?;
    }
    let solution = [
        source.provided(embedded_text!("c/provided.h")),
        source.missing_classes().map(definition).collect(),
        source.as_included(),
    ];
    let mut files = embedded!("c": "main.c", "harness_driver.c", "harness_driver.h");
    files.extend([
        ("calls.h".to_owned(), calls + "(void)harness_object;\n}\n"),
        ("solution.h".to_owned(), solution.concat()),
    ]);
    Ok(source.included_in(files))
}

/// The `struct harness_type` for a type, and the member of a `struct harness_value` that holds it.
fn type_of(value_type: &ValueType) -> Result<(String, &'static str)> {
    let size = format!("sizeof({})", base(&value_type.spelling));
    let is_unsigned =
        value_type.spelling.contains("unsigned") || value_type.spelling.starts_with("uint");
    let (kind, size, member) = match &value_type.element {
        ElementType::Integer if is_unsigned => ('u', &*size, "integer"),
        ElementType::Integer => ('i', &*size, "integer"),
        ElementType::Real => ('r', &*size, "real"),
        ElementType::Boolean => ('b', &*size, "integer"),
        ElementType::Character => ('c', "1", "integer"),
        ElementType::Text => ('s', "sizeof(void*)", "pointer"),
        ElementType::Object(_) => ('n', "sizeof(void*)", "pointer"),
        ElementType::Nothing => ('v', "0", ""),
        _ => bail!(
            "the type `{}` is not supported",
            base(&value_type.spelling).trim_start_matches("struct ")
        ),
    };
    let name = value_type.object().map_or("", |kind| crate::function::classes::class_of(kind).name);
    let member = if value_type.depth > 0 { "pointer" } else { member };
    Ok((
        format!("(struct harness_type){{'{kind}', {size}, {}, {name:?}}}", value_type.depth),
        member,
    ))
}

fn call_of(
    signature: &Signature,
    parameters: &[SpelledParameter<'_>],
    is_constructor: bool,
) -> Result<String> {
    let name = if is_constructor { "" } else { &signature.symbol };
    let mut text =
        format!("if (harness_calls({name:?})) {{\nstruct harness_value harness_result = {{0}};\n");
    let (mut arguments, mut count) = (Vec::new(), 0);
    for purpose in purposes(parameters, signature.has_receiver) {
        arguments.push(match purpose {
            ParameterUse::Object => "harness_object".to_owned(),
            ParameterUse::Argument => {
                let (described, member) = type_of(&signature.parameters[count].value_type)?;
                count += 1;
                text += &format!(
                    "struct harness_value harness_{count} = harness_argument({described});\n"
                );
                format!("harness_{count}.{member}")
            }
            ParameterUse::Size => format!("harness_{count}.size"),
            ParameterUse::RowSizes => format!("harness_{count}.row_sizes"),
            ParameterUse::ResultSize => "&harness_result.size".to_owned(),
            ParameterUse::ResultRowSizes => "&harness_result.row_sizes".to_owned(),
        });
    }
    let nothing = ValueType { element: ElementType::Nothing, ..ValueType::default() };
    let (described, member) = type_of(if is_constructor { &nothing } else { &signature.result })?;
    let assignment = match member {
        _ if is_constructor => "harness_object = ".to_owned(),
        "" => String::new(),
        "pointer" => "harness_result.pointer = (void*)".to_owned(),
        _ => format!("harness_result.{member} = "),
    };
    let call = format!("{assignment}{}({})", signature.symbol, arguments.join(", "));
    Ok(format!("{text}{call};\nharness_finish(harness_result, {described});\n}}\n"))
}

/// The field that counts the elements of another.
fn count_of(field: &str) -> String {
    format!("num{}", capitalised(field))
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let members = fields.iter().map(|(field, field_type)| match field_type {
        FieldType::Integer => format!("int {field}; "),
        FieldType::Boolean => format!("bool {field}; "),
        FieldType::Integers => format!("int {}; int* {field}; ", count_of(field)),
        FieldType::Link => format!("struct {name}* {field}; "),
        FieldType::Links => format!("int {}; struct {name}** {field}; ", count_of(field)),
    });
    format!("struct {name} {{ {}}};\n", String::from_iter(members))
}

fn description(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let described = fields.iter().map(|(field, field_type)| {
        let (kind, size, depth) = match field_type {
            FieldType::Integer => ('i', "4", 0),
            FieldType::Boolean => ('b', "1", 0),
            FieldType::Integers => ('i', "4", 1),
            FieldType::Link => ('n', "sizeof(void*)", 0),
            FieldType::Links => ('n', "sizeof(void*)", 1),
        };
        let count = if depth == 0 { "0".to_owned() } else { format!("offsetof(struct {name}, {})", count_of(field)) };
        format!("{{{{'{kind}', {size}, {depth}, {name:?}}}, offsetof(struct {name}, {field}), {count}}}, ")
    });
    format!(
        "{{{name:?}, sizeof(struct {name}), {}, {{{}}}}},\n",
        fields.len(),
        String::from_iter(described)
    )
}
