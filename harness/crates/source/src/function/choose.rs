//! Decides what the cases call in a source.

use harness_base::text::{quoted, suggest};
use harness_model::{
    Call, CallPattern, CallTarget, DeclaredParameter, ElementType, HiddenFunction, ObjectKind,
    Signature,
};

use super::classes::{HIDDEN_FUNCTIONS, class_of, kind_named};
use super::examples::ExampleFacts;
use super::outline::{Method, Outline, fold_name};
use super::types::read_type;
use super::untyped::guess_objects;

/// The name that Programmers gives its function, or its method.
pub const SOLUTION: &str = "solution";

/// Two methods with such names are called together.
const PAIRS: [([&str; 2], CallPattern); 3] = [
    (["serialize", "deserialize"], CallPattern::RoundTrip),
    (["encode", "decode"], CallPattern::RoundTrip),
    (["hasnext", "next"], CallPattern::Iterator),
];

pub struct CallChooser<'a> {
    pub source: &'a str,
    pub tokens: &'a [&'a str],
    pub outline: &'a Outline<'a>,
    pub examples: &'a ExampleFacts,
    /// The `function` key.
    pub wanted: Option<&'a str>,
    pub problem: &'a str,
    /// Whether any function outside a class may be the one to call, and whether one named
    /// `solution` may.
    pub takes_any_function: bool,
    pub takes_solution: bool,
}

impl<'a> CallChooser<'a> {
    /// Returns `None` if the source has nothing that could be called.
    pub fn choose(&self) -> Option<Call> {
        let has_class = |name: &str| self.outline.classes.iter().copied().find(|&it| it == name);
        let called_class = self.examples.calls.first().map(|names| &*names[0]);
        if let Some(class) = called_class.and_then(has_class) {
            return Some(self.design(class));
        }
        let has_free = self.methods_of("").any(|method| {
            self.takes_any_function || (self.takes_solution && method.name == SOLUTION)
        });
        let class = has_class("Solution").or(has_free.then_some(""));
        let once = class.map(|class| self.once(class));
        // A class with the two methods may be only a helper of the method that the examples call.
        let is_sure = self.wanted.is_some() || self.examples.count.is_none();
        let pair = || match class {
            Some(class) => self.pair(class).or_else(|| {
                let is_helper =
                    |other: &str| self.methods_of("").any(|it| it.body.contains(&other));
                let mut others = self.outline.classes.iter().filter(|&&other| !is_helper(other));
                others.find_map(|other| self.pair(other)).filter(|_| class.is_empty())
            }),
            None => self.outline.classes.iter().find_map(|class| self.pair(class)),
        };
        if is_sure { once } else { pair().or(once) }
    }

    fn methods_of(&self, class: &str) -> impl Iterator<Item = &'a Method<'a>> {
        let methods = self.outline.methods.iter();
        methods.filter(move |method| method.class == class && !method.is_constructor)
    }

    /// Rust's design templates mark nothing as public.
    fn visible(&self, class: &str) -> Vec<&'a Method<'a>> {
        let has_public = self.methods_of(class).any(|method| method.is_public);
        self.methods_of(class).filter(|method| method.is_public || !has_public).collect()
    }

    /// A method that another one calls is a helper.
    fn is_uncalled(&self, method: &Method<'_>) -> bool {
        let may_call = |other: &&Method<'_>| {
            other.name != method.name && (method.class.is_empty() || other.class == method.class)
        };
        !self.outline.methods.iter().filter(may_call).any(|other| other.calls(method))
    }

    fn design(&self, class: &'a str) -> Call {
        let called = self.examples.calls.iter().flat_map(|names| &names[1..]);
        let called: std::collections::HashSet<String> = called.map(|it| fold_name(it)).collect();
        // A generated case may call a method that no stored case does.
        let is_wanted = |method: &&Method<'_>| {
            called.contains(&fold_name(method.name))
                || (method.is_public && self.is_uncalled(method))
        };
        let mut methods = Vec::from_iter(self.methods_of(class).filter(is_wanted));
        methods.sort_by_key(|it| (it.name, !it.is_public, it.parameters.len()));
        methods.dedup_by_key(|method| method.name);
        self.target(class, CallPattern::Design, &methods)
    }

    fn pair(&self, class: &'a str) -> Option<Call> {
        let visible = self.visible(class);
        PAIRS.iter().find_map(|(names, pattern)| {
            let methods = names.map(|name| {
                let overloads = visible.iter().filter(|method| fold_name(method.name) == name);
                overloads.min_by_key(|method| method.parameters.len()).copied()
            });
            let [Some(first), Some(second)] = methods else { return None };
            let is_helper = |method: &Method<'_>| {
                let mut others = visible.iter().filter(|it| !names.contains(&&*fold_name(it.name)));
                others.any(|other| self.is_uncalled(other) && other.calls(method))
            };
            let is_called = !is_helper(first) && !is_helper(second);
            is_called.then(|| self.target(class, *pattern, &[first, second]))
        })
    }

    fn once(&self, class: &'a str) -> Call {
        let visible = self.visible(class);
        let has_solution = self.methods_of(class).any(|method| method.name == SOLUTION);
        let candidates = match self.wanted.or(has_solution.then_some(SOLUTION)) {
            Some(wanted) => {
                let is_it = |method: &&Method<'_>| fold_name(method.name) == fold_name(wanted);
                let named = Vec::from_iter(self.methods_of(class).filter(is_it));
                if named.is_empty() && !visible.is_empty() {
                    return Call::Unclear(format!(
                        "`function` is `{wanted}`, which is not a method of `Solution`{}",
                        suggest(wanted, visible.iter().map(|method| method.name))
                    ));
                }
                named
            }
            None => visible,
        };
        let Some(top) = candidates.iter().map(|method| self.rank(method)).max() else {
            // A class with no methods most likely has a syntax error, so it is built for the
            // compiler to explain.
            let missing = Method::new(class, self.wanted.unwrap_or("missing_public_method"));
            return self.target(class, CallPattern::Once, &[&missing]);
        };
        let mut best = Vec::from_iter(candidates.into_iter().filter(|it| self.rank(it) == top));
        best.sort_by_key(|method| method.parameters.len());
        if best.iter().all(|method| method.name == best[0].name) {
            return self.target(class, CallPattern::Once, &best[..1]);
        }
        Call::Unclear(format!(
            "it is not clear which method to call; set `function` in problem.toml to one of {}",
            quoted(best.iter().map(|method| method.name))
        ))
    }

    /// The method that the examples call has the highest rank.
    fn rank(&self, method: &Method<'_>) -> impl Ord + use<> {
        let ExampleFacts { names, count, .. } = self.examples;
        let required = method.parameters.iter().filter(|it| !it.is_optional).count();
        let fits = count.is_some_and(|count| (required..=method.parameters.len()).contains(&count));
        let is_named = |name: &&String| {
            method.parameters.iter().any(|parameter| fold_name(parameter.name) == fold_name(name))
        };
        let named = names.iter().filter(is_named).count();
        let has_all_names = fits && named > 0 && named == names.len();
        let is_uncalled = self.is_uncalled(method);
        let title = words_in_title(self.problem, method.name);
        (method.is_public, is_uncalled && fits, has_all_names, is_uncalled, named, fits, title)
    }

    fn target(&self, class: &str, pattern: CallPattern, methods: &[&Method<'_>]) -> Call {
        let is_constructor = |it: &&Method<'_>| it.class == class && it.is_constructor;
        let constructors = self.outline.methods.iter().filter(is_constructor);
        let mut target = CallTarget {
            class: class.to_owned(),
            pattern,
            constructors: constructors.map(|method| self.signature(method)).collect(),
            methods: methods.iter().map(|method| self.signature(method)).collect(),
            objects: Vec::new(),
            hidden_function: self.hidden_function(),
            answer_form: self.examples.answer_form,
        };
        target.objects = self.objects(&target);
        Call::Known(target)
    }

    fn signature(&self, method: &Method<'_>) -> Signature {
        let parameters = method.parameters.iter().map(|parameter| DeclaredParameter {
            name: parameter.name.to_owned(),
            value_type: read_type(&parameter.spelling, self.source),
            is_optional: parameter.is_optional,
        });
        let overloads = self.methods_of(method.class).filter(|other| other.name == method.name);
        let mut signature = Signature {
            name: method.name.to_owned(),
            symbol: method.symbol.to_owned(),
            parameters: parameters.collect(),
            result: read_type(&method.result, self.source),
            is_overloaded: overloads.count() > 1,
            is_variadic: method.is_variadic,
            has_receiver: method.has_receiver,
            is_curried: method.is_curried,
        };
        guess_objects(&mut signature, self.source, self.tokens);
        signature
    }

    fn objects(&self, target: &CallTarget) -> Vec<ObjectKind> {
        let declared = target.signatures().flat_map(Signature::types).filter_map(|it| it.object());
        // A method that does not declare its result may return whichever class the source names.
        let is_open = target.methods.iter().any(|it| it.result.element == ElementType::Any);
        let named = ["ListNode", "TreeNode", "Node", "NodeCopy", "NestedInteger"]
            .into_iter()
            .filter(|name| is_open && self.tokens.contains(name))
            .filter(|name| name.len() > "Node".len() || !self.outline.classes.contains(name))
            .filter_map(|name| kind_named(name, self.source));
        // In C++, an iterator is given by inheritance.
        let inherits = self.tokens.array_windows().any(|pair| *pair == ["public", "Iterator"]);
        let inherited = Some(ObjectKind::Iterator).filter(|_| inherits);
        let mut objects = Vec::new();
        for kind in declared.chain(named).chain(inherited) {
            if objects.iter().all(|&other| class_of(other).name != class_of(kind).name) {
                objects.push(kind);
            }
        }
        objects
    }

    fn hidden_function(&self) -> Option<HiddenFunction> {
        let is_used = |name: &str, base_class: &str| {
            let is_it = |word: &str| word.eq_ignore_ascii_case(name);
            let is_defined = self.outline.methods.iter().any(|method| is_it(method.name));
            let is_called =
                self.tokens.array_windows().any(|&[word, next]| is_it(word) && next == "(");
            !is_defined && (is_called || self.tokens.contains(&base_class))
        };
        HIDDEN_FUNCTIONS.iter().find(|(_, name, base)| is_used(name, base)).map(|(it, ..)| *it)
    }
}

/// Of several attempts in one class, the judge's own method is named after the problem, as
/// `climbStairs` is after `70-climbing-stairs`.
fn words_in_title(problem: &str, method: &str) -> usize {
    let title = problem.rsplit('/').next().unwrap_or_default().to_lowercase();
    let starts: Vec<&str> =
        title.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.get(..3)).collect();
    let is_start =
        |&(at, c): &(usize, char)| at == 0 || c.is_uppercase() || method[..at].ends_with('_');
    let words = method.char_indices().filter(is_start).filter_map(|(at, _)| method.get(at..at + 3));
    words.filter(|word| starts.iter().any(|start| start.eq_ignore_ascii_case(word))).count()
}
