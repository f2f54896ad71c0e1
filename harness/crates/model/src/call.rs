//! What is called in a function-style source, and with which types.
//!
//! Such a source is a pasted class or function, as on LeetCode. It has no entry point, so the harness
//! builds it with a *driver*, which makes the calls that a case describes.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};
use std::{fmt, iter};

use harness_statement::AnswerForm;

/// What was found to call in a function-style source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// The driver is to call this.
    Known(CallTarget),
    /// It is not clear what to call, for this reason.
    Unclear(String),
    /// Its language has no driver.
    NoDriver,
}

/// A [`Call`] that is worked out when it is first looked at. That takes a parse of the source, which a
/// command such as `list` can do without.
#[derive(Clone)]
pub struct LazyCall(Arc<LazyLock<Call, CallFinder>>);

type CallFinder = Box<dyn FnOnce() -> Call + Send>;

impl LazyCall {
    /// `find` is called at most once.
    pub fn new(find: impl FnOnce() -> Call + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(find))))
    }
}

impl Deref for LazyCall {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.0
    }
}

impl fmt::Debug for LazyCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Call::fmt(self, formatter)
    }
}

impl PartialEq for LazyCall {
    fn eq(&self, other: &Self) -> bool {
        Call::eq(self, other)
    }
}

impl Eq for LazyCall {}

impl Hash for LazyCall {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Call::hash(self, hasher);
    }
}

/// The class or the functions that a driver calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallTarget {
    /// The name of the class. It is empty for functions outside any class.
    pub class: String,
    /// How a case becomes calls.
    pub pattern: CallPattern,
    /// The class's constructors. It is empty if the source declares none.
    pub constructors: Vec<Signature>,
    /// The methods that a case may call.
    pub methods: Vec<Signature>,
    /// The classes whose objects may be passed or returned, the likeliest result first.
    pub objects: Vec<ObjectKind>,
    /// The function of LeetCode's that the source calls, if there is one.
    pub hidden_function: Option<HiddenFunction>,
    /// The form of the problem's stored answers, such as a list. The result of a case that has no
    /// answer is written in this form.
    pub answer_form: AnswerForm,
}

/// How a case becomes calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallPattern {
    /// The input holds the arguments of the one method.
    Once,
    /// The input names the calls, and gives the arguments of each.
    Design,
    /// The second method decodes what the first has encoded.
    RoundTrip,
    /// The input goes to the constructor. The second method is called while the first returns true.
    Iterator,
}

/// A method, a constructor or a function, as the source declares it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The name that a case calls it by. Letter case and underscores need not match.
    pub name: String,
    /// The name in the source. In C, that of a method begins with its class.
    pub symbol: String,
    /// Its parameters, in order.
    pub parameters: Vec<DeclaredParameter>,
    /// The type that it returns.
    pub result: ValueType,
    /// Whether the source declares another of the same name.
    pub is_overloaded: bool,
    /// Whether it takes any number of arguments.
    pub is_variadic: bool,
    /// Whether its declaration begins with a parameter for the object, such as `&self`.
    pub has_receiver: bool,
    /// Whether the source's function takes a hidden function, and returns the one described here, as
    /// `solution = (isBadVersion) => (n) => …` does.
    pub is_curried: bool,
}

/// One parameter of a [`Signature`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeclaredParameter {
    /// Its name in the source.
    pub name: String,
    /// Its type.
    pub value_type: ValueType,
    /// Whether a call may leave it out.
    pub is_optional: bool,
}

/// A type, in terms that all languages share. For example, `vector<vector<int>>` is integers at
/// depth 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueType {
    /// What is inside the innermost list, or the whole type if it is no list.
    pub element: ElementType,
    /// How many lists lie around the elements.
    pub depth: usize,
    /// The type's tokens in the source, with spaces between them.
    pub spelling: String,
}

/// A type that is not a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ElementType {
    /// The source does not say, or allows several types.
    #[default]
    Any,
    /// The result of a method that returns nothing.
    Nothing,
    /// A whole number, of any width.
    Integer,
    /// A floating-point number.
    Real,
    /// JavaScript's one type for whole and floating-point numbers.
    Number,
    /// True or false.
    Boolean,
    /// A single character.
    Character,
    /// A string.
    Text,
    /// An object of one of LeetCode's classes.
    Object(ObjectKind),
    /// A type of this name, which the harness does not know. A compiler may.
    Other(String),
}

/// The classes that LeetCode defines for a solution. Several of them are named `Node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// `ListNode`, of a singly linked list.
    List,
    /// `TreeNode`, of a binary tree.
    Tree,
    /// A `Node` with `neighbors`.
    Graph,
    /// A `Node` with `children`.
    NaryTree,
    /// A `Node` with `isLeaf` and four quadrants.
    QuadTree,
    /// A `Node` with `next` and `random`.
    RandomList,
    /// A `Node` with `left`, `right` and `random`.
    RandomTree,
    /// `NodeCopy`, which has the same fields as a `RandomTree`.
    RandomTreeCopy,
    /// A `Node` with `left`, `right` and `next`.
    NextTree,
    /// A `Node` with `left`, `right` and `parent`.
    ParentTree,
    /// A `Node` with only `left` and `right`, which a solution may link into a ring.
    PlainTree,
    /// A `Node` with `prev`, `next` and `child`.
    MultilevelList,
    /// A `Node` with `prev` and `next`.
    DoublyLinkedList,
    /// A `Node` with only `next`, whose list is a ring.
    CircularList,
    /// `NestedInteger`, which is an integer or a list of its own kind.
    NestedInteger,
    /// `Employee`, with `id`, `importance` and `subordinates`.
    Employee,
    /// `Interval`, with `start` and `end`.
    Interval,
    /// `MountainArray`, which shows a hidden array only through its methods.
    MountainArray,
    /// `ArrayReader`, which shows a hidden array only through its methods.
    ArrayReader,
    /// An `Iterator` over integers.
    Iterator,
}

/// A function that LeetCode defines for a solution, and that knows a part of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HiddenFunction {
    /// `guess`, which compares a number with the one that was picked.
    Guess,
    /// `isBadVersion`, which is true from the first bad version on.
    IsBadVersion,
    /// `knows`, which tells whether one person knows another.
    Knows,
    /// `read4`, which reads the next four characters of a text.
    Read4,
}

impl CallTarget {
    /// The methods, and then the constructors.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.methods.iter().chain(&self.constructors)
    }
}

impl Signature {
    /// The result's type, and then those of the parameters.
    pub fn types(&self) -> impl Iterator<Item = &ValueType> {
        let parameters = self.parameters.iter().map(|parameter| &parameter.value_type);
        iter::once(&self.result).chain(parameters)
    }

    /// Whether it can be called with this many arguments.
    pub fn takes(&self, count: usize) -> bool {
        self.is_variadic || (self.required()..=self.parameters.len()).contains(&count)
    }

    /// How many arguments a call must have at least.
    pub fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }
}

impl ValueType {
    /// The class of its elements, if they are objects of LeetCode's.
    pub fn object(&self) -> Option<ObjectKind> {
        match self.element {
            ElementType::Object(kind) => Some(kind),
            _ => None,
        }
    }
}
