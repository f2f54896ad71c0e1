//! Decides what the cases call in a source: which class, which methods, and in which pattern.
//!
//! The *examples* are the problem's stored cases. A *helper* is here a method that another one calls.
//! A *design problem* is one whose input lists several calls to one object, such as a `MinStack`. To
//! *fold* a name is to put it in lower case and remove its underscores.

use std::collections::HashSet;

use harness_base::text::{quoted, suggest};
use harness_model::{
    Call, CallPattern, CallTarget, DeclaredParameter, ElementType, HiddenFunction, ObjectKind,
    Signature,
};

use super::classes::{HIDDEN_FUNCTIONS, ProvidedFunction, class_of};
use super::examples::ExampleFacts;
use super::node_kind::kind_named;
use super::types::read_type;
use super::untyped::guess_node_parameters;
use crate::outline::spelling::fold_name;
use crate::outline::{Method, Outline};

/// The name that LeetCode gives the class of a solution.
pub const SOLUTION_CLASS: &str = "Solution";
/// The name that the judge Programmers gives the function, or the method, of a solution.
pub const SOLUTION_FUNCTION: &str = "solution";
/// The class of a function that lies outside any class.
pub const NO_CLASS: &str = "";

/// The classes that a method may return without saying so, the likeliest first.
const UNDECLARED_RESULTS: [&str; 5] = ["ListNode", "TreeNode", "Node", "NodeCopy", "NestedInteger"];
/// A word of a method's name matches a word of the problem's if they begin with this many equal
/// letters, so that `climb` matches `climbing`.
const COMPARED_LETTERS: usize = 3;

/// Two methods that are called together. Their names are in lower case, without underscores.
struct Pair {
    first: &'static str,
    second: &'static str,
    pattern: CallPattern,
}

const PAIRS: [Pair; 3] = [
    Pair { first: "serialize", second: "deserialize", pattern: CallPattern::RoundTrip },
    Pair { first: "encode", second: "decode", pattern: CallPattern::RoundTrip },
    Pair { first: "hasnext", second: "next", pattern: CallPattern::Iterator },
];

/// How likely a method is to be the one that the examples call. The greatest rank wins, and an
/// earlier field outweighs all the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_public: bool,
    /// Whether both `is_no_helper` and `fits` hold.
    is_no_helper_and_fits: bool,
    /// Whether `fits` holds, and it has a parameter for each name that the examples give.
    has_all_names: bool,
    /// Whether no other method calls it.
    is_no_helper: bool,
    /// How many of the examples' names are those of its parameters.
    matching_names: usize,
    /// Whether it takes as many arguments as the examples have.
    fits: bool,
    /// How many words of its name are in the problem's name.
    words_from_title: usize,
}

/// All that goes into the choice for one source.
pub struct CallChooser<'a> {
    pub outline: &'a Outline<'a>,
    pub examples: &'a ExampleFacts,
    /// The method that the key `function` of `problem.toml` asks for.
    pub wanted: Option<&'a str>,
    pub problem_name: &'a str,
    /// Whether any function outside a class may be the one to call.
    pub takes_any_function: bool,
    /// Whether a function outside a class may be the one to call if it is named `solution`.
    pub takes_solution_function: bool,
}

impl<'a> CallChooser<'a> {
    /// Returns `None` if the source has nothing that could be called.
    pub fn choose(&self) -> Option<Call> {
        if let Some(called) = self.examples.design_class()
            && let Some(class) = self.outline.classes.iter().find(|&&class| class == called)
        {
            return Some(self.design_call(class));
        }
        let class = self.solution_class();
        let may_be_pair = self.wanted.is_none() && self.examples.argument_count.is_some();
        if may_be_pair && let Some(call) = self.any_pair_call(class) {
            return Some(call);
        }
        Some(self.single_call(class?))
    }

    /// Where the method to call lies: in `Solution`, or else outside any class if that is allowed.
    fn solution_class(&self) -> Option<&'a str> {
        if self.outline.classes.contains(&SOLUTION_CLASS) {
            return Some(SOLUTION_CLASS);
        }
        let may_be_called = |function: &Method<'_>| {
            self.takes_any_function
                || (self.takes_solution_function && function.name == SOLUTION_FUNCTION)
        };
        if self.methods_of(NO_CLASS).any(may_be_called) { Some(NO_CLASS) } else { None }
    }

    /// The methods of a class, without its constructors.
    fn methods_of(&self, class: &str) -> impl Iterator<Item = &'a Method<'a>> {
        let methods = self.outline.methods.iter();
        methods.filter(move |method| method.class == class && !method.is_constructor)
    }

    /// The public methods of a class, or all of them if none is public. Rust's templates for design
    /// problems mark nothing as public.
    fn visible_methods(&self, class: &str) -> Vec<&'a Method<'a>> {
        let has_public = self.methods_of(class).any(|method| method.is_public);
        self.methods_of(class).filter(|method| method.is_public || !has_public).collect()
    }

    /// Whether another method of its class calls this one. A free function may be called from
    /// anywhere.
    fn is_helper(&self, method: &Method<'_>) -> bool {
        self.outline.methods.iter().any(|other| {
            let is_in_reach = method.class == NO_CLASS || other.class == method.class;
            other.name != method.name && is_in_reach && other.calls(method)
        })
    }

    /// The call for a design problem, whose inputs name the methods to call.
    fn design_call(&self, class: &str) -> Call {
        let called_names = self.examples.designs.iter().flat_map(|design| &design.methods);
        let called: HashSet<String> = called_names.map(|name| fold_name(name)).collect();
        // A public method that no stored case calls is kept too, because a generated case may call
        // it.
        let may_be_called = |method: &Method<'_>| {
            called.contains(&fold_name(method.name))
                || (method.is_public && !self.is_helper(method))
        };
        let mut methods: Vec<&Method<'_>> =
            self.methods_of(class).filter(|method| may_be_called(method)).collect();
        // Of several overloads, keep the public one with the fewest parameters.
        methods.sort_by_key(|method| (method.name, !method.is_public, method.parameters.len()));
        methods.dedup_by_key(|method| method.name);
        self.known_call(class, CallPattern::Design, &methods)
    }

    /// The call of a pair of methods such as `serialize` and `deserialize`, if the source has one.
    /// `solution_class` is the result of [`solution_class`](Self::solution_class), and decides which
    /// classes are searched.
    fn any_pair_call(&self, solution_class: Option<&str>) -> Option<Call> {
        let mut classes = self.outline.classes.iter();
        match solution_class {
            Some(NO_CLASS) => {
                if let Some(call) = self.pair_call(NO_CLASS) {
                    return Some(call);
                }
                // A class that a free function uses is only a helper of that function.
                let is_used = |class: &str| {
                    self.methods_of(NO_CLASS).any(|function| function.body.contains(&class))
                };
                classes.filter(|class| !is_used(class)).find_map(|class| self.pair_call(class))
            }
            // Beside `Solution`, any other class is a helper.
            Some(class) => self.pair_call(class),
            None => classes.find_map(|class| self.pair_call(class)),
        }
    }

    /// The call of the first pair that this class has.
    fn pair_call(&self, class: &str) -> Option<Call> {
        let visible = self.visible_methods(class);
        for pair in &PAIRS {
            let Some(first) = shortest_overload(&visible, pair.first) else { continue };
            let Some(second) = shortest_overload(&visible, pair.second) else { continue };
            // If a third method, which nothing calls, uses either of the pair, the examples are meant
            // for that third method.
            let is_used_by_another = visible.iter().any(|other| {
                let name = fold_name(other.name);
                let is_of_pair = name == pair.first || name == pair.second;
                !is_of_pair && !self.is_helper(other) && (other.calls(first) || other.calls(second))
            });
            if !is_used_by_another {
                return Some(self.known_call(class, pair.pattern, &[first, second]));
            }
        }
        None
    }

    /// The call of the one method of this class that takes the examples' arguments.
    fn single_call(&self, class: &'a str) -> Call {
        let visible = self.visible_methods(class);
        let Some(wanted) = self.wanted_name(class) else {
            return self.call_of_best(class, visible);
        };
        let folded = fold_name(wanted);
        let named: Vec<&Method<'_>> =
            self.methods_of(class).filter(|method| fold_name(method.name) == folded).collect();
        if named.is_empty() && !visible.is_empty() {
            return Call::Unclear(format!(
                "`function` is `{wanted}`, which is not a method of `Solution`{}",
                suggest(wanted, visible.iter().map(|method| method.name))
            ));
        }
        self.call_of_best(class, named)
    }

    /// The name that the method must have: the user's choice, or `solution` if the class has that.
    fn wanted_name(&self, class: &str) -> Option<&'a str> {
        if self.wanted.is_some() {
            return self.wanted;
        }
        self.methods_of(class).map(|method| method.name).find(|&name| name == SOLUTION_FUNCTION)
    }

    /// The call of the candidate with the highest rank. It is unclear if several names share that.
    fn call_of_best(&self, class: &'a str, mut candidates: Vec<&Method<'_>>) -> Call {
        let Some(top_rank) = candidates.iter().map(|method| self.rank(method)).max() else {
            return self.made_up_call(class);
        };
        // If the parameters' names point to one method and the problem's name to another, that is a
        // tie. The first may be a brute force that was kept beside the solution.
        candidates.retain(|method| {
            let rank = self.rank(method);
            let is_named_for_problem = rank.is_public
                && rank.is_no_helper_and_fits
                && rank.words_from_title > top_rank.words_from_title;
            rank == top_rank || is_named_for_problem
        });
        candidates.sort_by_key(|method| method.parameters.len());
        let best = candidates[0];
        if candidates.iter().all(|method| method.name == best.name) {
            return self.known_call(class, CallPattern::Once, &[best]);
        }
        Call::Unclear(format!(
            "it is not clear which method to call; set `function` in problem.toml to one of {}",
            quoted(candidates.iter().map(|method| method.name))
        ))
    }

    /// A call for a source in which no method was found, most likely because of a syntax error. It
    /// lets the source be built, so that the compiler reports the error.
    pub fn made_up_call(&self, class: &'a str) -> Call {
        let missing = Method::new(class, self.wanted.unwrap_or("missing_public_method"));
        self.known_call(class, CallPattern::Once, &[&missing])
    }

    fn rank(&self, method: &Method<'_>) -> Rank {
        let parameters = &method.parameters;
        let required = parameters.iter().filter(|parameter| !parameter.is_optional).count();
        let possible_counts = required..=parameters.len();
        let fits =
            self.examples.argument_count.is_some_and(|count| possible_counts.contains(&count));

        let has_parameter = |name: &str| {
            parameters.iter().any(|parameter| fold_name(parameter.name) == fold_name(name))
        };
        let names = &self.examples.argument_names;
        let matching_names = names.iter().filter(|name| has_parameter(name)).count();

        let is_no_helper = !self.is_helper(method);
        Rank {
            is_public: method.is_public,
            is_no_helper_and_fits: is_no_helper && fits,
            has_all_names: fits && matching_names > 0 && matching_names == names.len(),
            is_no_helper,
            matching_names,
            fits,
            words_from_title: count_words_from_title(self.problem_name, method.name),
        }
    }

    /// The call of these methods, with all that a driver must know to make it.
    fn known_call(&self, class: &str, pattern: CallPattern, methods: &[&Method<'_>]) -> Call {
        let all = self.outline.methods.iter();
        let constructors = all.filter(|method| method.class == class && method.is_constructor);
        let mut target = CallTarget {
            class: class.to_owned(),
            pattern,
            constructors: constructors.map(|method| self.signature(method)).collect(),
            methods: methods.iter().map(|method| self.signature(method)).collect(),
            objects: Vec::new(),
            hidden_function: self.hidden_function(),
            answer_form: self.examples.answer_form,
        };
        target.objects = self.passed_objects(&target);
        Call::Known(target)
    }

    /// A method's signature, with its types read from their spellings, or guessed where it has
    /// none.
    fn signature(&self, method: &Method<'_>) -> Signature {
        let parameters = method.parameters.iter().map(|parameter| DeclaredParameter {
            name: parameter.name.to_owned(),
            value_type: read_type(&parameter.spelling, self.outline),
            is_optional: parameter.is_optional,
        });
        let overloads = self.methods_of(method.class).filter(|other| other.name == method.name);
        let mut signature = Signature {
            name: method.name.to_owned(),
            symbol: method.symbol.to_owned(),
            parameters: parameters.collect(),
            result: read_type(&method.result, self.outline),
            is_overloaded: overloads.count() > 1,
            is_variadic: method.is_variadic,
            has_receiver: method.has_receiver,
            is_curried: method.is_curried,
        };
        guess_node_parameters(&mut signature, self.outline);
        signature
    }

    /// The kinds of object that may pass to or from the target, with one kind for each class's
    /// name.
    fn passed_objects(&self, target: &CallTarget) -> Vec<ObjectKind> {
        let declared_types = target.signatures().flat_map(Signature::types);
        let mut kinds: Vec<ObjectKind> =
            declared_types.filter_map(|declared| declared.object()).collect();
        // A method that does not declare its result may return whichever class the source names.
        if target.methods.iter().any(|method| method.result.element == ElementType::Any) {
            kinds.extend(self.named_result_kinds());
        }
        // In C++, a solution is given its iterator by inheriting from it.
        if self.outline.tokens.array_windows().any(|pair| *pair == ["public", "Iterator"]) {
            kinds.push(ObjectKind::Iterator);
        }

        let mut distinct: Vec<ObjectKind> = Vec::new();
        for kind in kinds {
            if distinct.iter().all(|&earlier| class_of(earlier).name != class_of(kind).name) {
                distinct.push(kind);
            }
        }
        distinct
    }

    /// The kinds of those classes that the source names and that a method may return undeclared.
    fn named_result_kinds(&self) -> Vec<ObjectKind> {
        let mut kinds = Vec::new();
        for name in UNDECLARED_RESULTS {
            // A `Node` that the source declares itself is taken for a helper, such as a trie's.
            let is_own_node = name == "Node" && self.outline.classes.contains(&name);
            if self.outline.tokens.contains(&name)
                && !is_own_node
                && let Some(kind) = kind_named(name, self.outline.text)
            {
                kinds.push(kind);
            }
        }
        kinds
    }

    /// The function of LeetCode's, such as `isBadVersion`, that the source relies on.
    fn hidden_function(&self) -> Option<HiddenFunction> {
        let provided = HIDDEN_FUNCTIONS.iter().find(|provided| self.relies_on(provided))?;
        Some(provided.function)
    }

    /// Whether the source calls or inherits a hidden function, and does not define it itself.
    fn relies_on(&self, provided: &ProvidedFunction) -> bool {
        let is_its_name = |word: &str| word.eq_ignore_ascii_case(provided.name);
        let is_defined = self.outline.methods.iter().any(|method| is_its_name(method.name));
        let is_called = self
            .outline
            .tokens
            .array_windows()
            .any(|&[word, next]| is_its_name(word) && next == "(");
        !is_defined && (is_called || self.outline.tokens.contains(&provided.base_class))
    }
}

/// Of the methods whose name folds to this one, the one with the fewest parameters.
fn shortest_overload<'a>(methods: &[&'a Method<'a>], folded_name: &str) -> Option<&'a Method<'a>> {
    let overloads = methods.iter().copied().filter(|method| fold_name(method.name) == folded_name);
    overloads.min_by_key(|method| method.parameters.len())
}

/// How many words of a method's name are in the problem's name. Of several attempts in one class,
/// the judge's own method is named after the problem, as `climbStairs` is after
/// `70-climbing-stairs`.
fn count_words_from_title(problem_name: &str, method_name: &str) -> usize {
    let title = problem_name.rsplit('/').next().unwrap_or_default().to_lowercase();
    let title_words = title.split(|c: char| !c.is_alphabetic());
    let title_starts: Vec<&str> =
        title_words.filter_map(|word| word.get(..COMPARED_LETTERS)).collect();

    let mut count = 0;
    for (index, letter) in method_name.char_indices() {
        let begins_word =
            index == 0 || letter.is_uppercase() || method_name[..index].ends_with('_');
        if begins_word
            && let Some(start) = method_name.get(index..index + COMPARED_LETTERS)
            && title_starts.iter().any(|title_start| title_start.eq_ignore_ascii_case(start))
        {
            count += 1;
        }
    }
    count
}
