//! Reads the functions of a C source as if it had lists and classes like the other languages.
//!
//! In C, an array comes with further parameters for its sizes, as in `int* nums, int numsSize`. A
//! class is a `struct` with functions named after it, such as `minStackCreate` and `minStackPush`.

use crate::outline::spelling::is_word;
use crate::outline::{Method, Outline, SpelledParameter};

/// The words of the types that hold a number, a flag or a character.
const SCALARS: &str = "int long short unsigned signed bool float double char size_t int32_t int64_t uint32_t uint64_t";

/// What a parameter of a C function stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum ParameterUse {
    /// The object of a method, as in `MinStack* obj`.
    Object,
    /// One of the case's values.
    Argument,
    /// The length of the argument before it, as in `int numsSize`.
    Size,
    /// The length of each row of that argument, as in `int* gridColSize`.
    RowSizes,
    /// Where to put the result's length, as in `int* returnSize`.
    ResultSize,
    /// Where to put the length of each of the result's rows, as in `int** returnColumnSizes`.
    ResultRowSizes,
}

/// How many pointers or arrays a type has around its base type.
fn stars(spelling: &str) -> usize {
    spelling.matches(['*', '[']).count()
}

/// A type without its pointers, arrays and qualifiers: `const char * *` gives `char`.
pub fn base_type(spelling: &str) -> String {
    let words = spelling.split(' ').take_while(|&word| word != "[");
    Vec::from_iter(words.filter(|word| is_word(word) && !matches!(*word, "const" | "restrict")))
        .join(" ")
}

/// What each parameter stands for. With `has_object`, the first is the object of a method.
pub fn parameter_uses(parameters: &[SpelledParameter<'_>], has_object: bool) -> Vec<ParameterUse> {
    let mut purposes: Vec<ParameterUse> = Vec::new();
    let is_int = |index: usize, count: usize| {
        parameters.get(index).is_some_and(|it| {
            stars(&it.spelling) == count && matches!(&*base_type(&it.spelling), "int" | "size_t")
        })
    };
    // A string or a node is a pointer without being an array.
    let depth = |it: &SpelledParameter<'_>| {
        let base = base_type(&it.spelling);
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

/// The type as the other languages would spell it, such as `int [ ]` for `int *`. `depth` tells
/// how many sizes come with it.
fn as_array(spelling: &str, depth: usize) -> String {
    let is_string = base_type(spelling) == "char" && stars(spelling) > depth;
    let element = if is_string { "string".to_owned() } else { base_type(spelling) };
    element + &" [ ]".repeat(depth)
}

/// A class, as a function such as `MinStack* minStackCreate()` shows it.
struct Class<'a> {
    name: &'a str,
    constructor: &'a str,
    /// What the names of its methods begin with.
    prefix: &'a str,
}

impl<'a> Class<'a> {
    fn made_by(function: &Method<'a>, tokens: &[&'a str]) -> Option<Self> {
        let constructor = function.name;
        let prefix =
            constructor.strip_suffix("Create").or(constructor.strip_suffix("Constructor"))?;
        let result = function.result.split(' ').rfind(|word| is_word(word))?;
        let name = tokens.iter().find(|&&token| token == result)?;
        Some(Self { name, constructor, prefix })
    }

    /// Makes a function this class's constructor, or one of its methods if it takes an object first.
    fn adopt(&self, function: &mut Method<'a>) {
        let first = function.parameters.first();
        let takes_object =
            first.is_some_and(|first| first.spelling.split(' ').any(|word| word == self.name));
        if function.symbol == self.constructor {
            function.class = self.name;
            function.is_constructor = true;
        } else if takes_object && !function.is_constructor {
            function.class = self.name;
            function.has_receiver = true;
            function.name = match function.symbol.strip_prefix(self.prefix) {
                None | Some("") => function.symbol,
                Some(name) => name,
            };
        }
    }
}

/// Turns an outline's functions into classes and methods, without the parameters for objects and
/// sizes, and without the functions that free an object.
pub fn read_as_classes_and_lists(outline: &mut Outline<'_>) {
    let functions = outline.methods.iter();
    let classes: Vec<Class<'_>> =
        functions.filter_map(|function| Class::made_by(function, &outline.tokens)).collect();
    outline.classes = classes.iter().map(|class| class.name).collect();
    for function in &mut outline.methods {
        for class in &classes {
            class.adopt(function);
        }
        merge_sizes(function);
    }
    outline.methods.retain(|method| !(method.has_receiver && method.name == "Free"));
}

/// Drops a method's parameters for its object and for sizes, and turns the types that the sizes
/// belong to into arrays.
fn merge_sizes(method: &mut Method<'_>) {
    let purposes = parameter_uses(&method.parameters, method.has_receiver);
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
