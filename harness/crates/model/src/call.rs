//! What is called in a function-style source, and with which types.

use harness_statement::AnswerForm;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    Known(CallTarget),
    /// It is not clear what to call, for this reason.
    Unclear(String),
    /// Its language has no driver.
    NoDriver,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallTarget {
    /// Empty for functions outside any class.
    pub class: String,
    pub pattern: CallPattern,
    /// Empty if the source declares none.
    pub constructors: Vec<Signature>,
    pub methods: Vec<Signature>,
    /// The classes whose objects may be passed or returned, the likeliest result first.
    pub objects: Vec<ObjectKind>,
    pub hidden_function: Option<HiddenFunction>,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The name that a case would call it by, but for letter case and underscores.
    pub name: String,
    /// The name in the source. In C, that of a method begins with its class.
    pub symbol: String,
    pub parameters: Vec<DeclaredParameter>,
    pub result: ValueType,
    pub is_overloaded: bool,
    /// Whether it takes any number of arguments.
    pub is_variadic: bool,
    /// Whether its declaration begins with a parameter for the object, such as `&self`.
    pub has_receiver: bool,
    /// Whether the source's function takes a hidden function, and returns the one described here.
    pub is_curried: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeclaredParameter {
    pub name: String,
    pub value_type: ValueType,
    pub is_optional: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueType {
    pub element: ElementType,
    /// How many lists lie around the elements.
    pub depth: usize,
    /// The type's tokens in the source, with spaces between them.
    pub spelling: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ElementType {
    /// The source does not say, or allows several types.
    #[default]
    Any,
    /// The result of a method that returns nothing.
    Nothing,
    Integer,
    Real,
    /// JavaScript's one type for both.
    Number,
    Boolean,
    Character,
    Text,
    Object(ObjectKind),
    /// A type of this name, which the harness does not know. A compiler may.
    Other(String),
}

/// The classes that LeetCode defines for a solution. Several of them are named `Node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    List,
    Tree,
    Graph,
    NaryTree,
    QuadTree,
    RandomList,
    RandomTree,
    RandomTreeCopy,
    NextTree,
    ParentTree,
    /// A binary tree, which a solution may turn into a ring.
    PlainTree,
    MultilevelList,
    DoublyLinkedList,
    CircularList,
    NestedInteger,
    Employee,
    Interval,
    MountainArray,
    ArrayReader,
    Iterator,
}

/// A function that LeetCode defines for a solution, and that knows a part of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HiddenFunction {
    Guess,
    IsBadVersion,
    Knows,
    Read4,
}

impl CallTarget {
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.methods.iter().chain(&self.constructors)
    }
}

impl Signature {
    /// The result's type, and then those of the parameters.
    pub fn types(&self) -> impl Iterator<Item = &ValueType> {
        let parameters = self.parameters.iter().map(|parameter| &parameter.value_type);
        [&self.result].into_iter().chain(parameters)
    }

    pub fn takes(&self, count: usize) -> bool {
        self.is_variadic || (self.required()..=self.parameters.len()).contains(&count)
    }

    pub fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }
}

impl ValueType {
    pub fn object(&self) -> Option<ObjectKind> {
        if let ElementType::Object(kind) = self.element { Some(kind) } else { None }
    }
}
