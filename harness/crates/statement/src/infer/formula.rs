//! An expression or a condition on the fields of an input, and its text in a spec.

/// The index of a field. Fields are numbered in the order in which they first appear in an input.
pub(crate) type FieldId = usize;

/// How tightly a part of a formula binds. A part needs brackets where a higher level is expected.
type Precedence = u8;
const EITHER: Precedence = 1;
const BOTH: Precedence = 2;
const COMPARISON: Precedence = 3;
const SUM: Precedence = 4;
const PRODUCT: Precedence = 5;
const POWER: Precedence = 6;
/// A name, a call or a plain number, which never needs brackets.
const ATOM: Precedence = 7;

/// A number such as 200000 is written as `2*10^5` if it ends in at least this many zeros.
const FEWEST_ZEROS_FOR_A_POWER: usize = 4;
/// Only a number above this one is written with a power of two, as in `2^31 - 1`.
const LARGEST_PLAIN_POWER_OF_TWO: u128 = 1 << 20;

/// A tree of operators. Its *leaves* are the fields, indices and summaries in it, but not the numbers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    Number(i128),
    /// The value of a number, or the length of a list or a string.
    Field(FieldId),
    /// The number of the current element, from 1, in the list with this id. It is the `i` of a
    /// spec's `repeat n as i`.
    Index(FieldId),
    Summary(Summary),
    /// An operator or a function as a spec writes it, and its operands.
    Apply(&'static str, Vec<Formula>),
}

/// The `sum`, `min`, `max` or `count` of all the values that a field has within one test case.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    pub(crate) function: &'static str,
    pub(crate) field: FieldId,
    /// What `count` counts, as a spec writes it.
    pub(crate) counted: Option<String>,
    /// Whether it is taken of each of the field's strings apart, and not of the test case.
    pub(crate) is_of_each: bool,
}

impl Formula {
    pub(crate) fn summary(function: &'static str, field: FieldId) -> Self {
        Self::Summary(Summary { function, field, counted: None, is_of_each: false })
    }

    pub(crate) fn count(field: FieldId, counted: String) -> Self {
        let counted = Some(counted);
        Self::Summary(Summary { function: "count", field, counted, is_of_each: false })
    }

    pub(crate) fn count_in_each(field: FieldId, counted: String) -> Self {
        let counted = Some(counted);
        Self::Summary(Summary { function: "count", field, counted, is_of_each: true })
    }

    /// Applies a binary operator, and keeps `n - 1 + 1` as plain as `n`.
    pub(crate) fn combined(self, operator: &'static str, other: Self) -> Self {
        match (operator, &other) {
            ("+", Self::Number(amount)) => self.plus(*amount),
            ("-", Self::Number(amount)) => self.plus(amount.saturating_neg()),
            _ => self.with(operator, other),
        }
    }

    /// Applies an operator, and works out the result if the operands are numbers.
    pub(crate) fn apply(operator: &'static str, operands: Vec<Self>) -> Self {
        let formula = Self::Apply(operator, operands);
        match formula.constant() {
            Some(number) => Self::Number(number),
            None => formula,
        }
    }

    /// Applies a binary operator: `a.with("<=", b)` is `a <= b`.
    pub(crate) fn with(self, operator: &'static str, other: Self) -> Self {
        Self::apply(operator, vec![self, other])
    }

    /// Adds a constant, and merges it with one that the formula ends in: `n - 1` plus 1 is `n`.
    pub(crate) fn plus(self, amount: i128) -> Self {
        if amount == 0 {
            return self;
        }
        if let Self::Apply(sign @ ("+" | "-"), operands) = &self
            && let [inner, Self::Number(number)] = &operands[..]
        {
            let offset = if *sign == "+" { *number } else { number.saturating_neg() };
            return inner.clone().plus(amount.saturating_add(offset));
        }
        if amount < 0 {
            self.with("-", Self::Number(amount.saturating_neg()))
        } else {
            self.with("+", Self::Number(amount))
        }
    }

    /// The formula's value, if it depends on no field or index.
    pub(crate) fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.constant().is_some()
    }

    /// The field, if the formula is nothing but one field.
    pub(crate) fn field(&self) -> Option<FieldId> {
        match self {
            Self::Field(id) => Some(*id),
            _ => None,
        }
    }

    /// Works the formula out, with `leaf_value` for each field and index. A condition is 1 if it
    /// holds, and else 0. Returns `None` on overflow, or if a leaf or an operator is unknown.
    pub(crate) fn value(&self, leaf_value: &dyn Fn(&Self) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Field(_) | Self::Index(_) | Self::Summary(_) => leaf_value(self),
            Self::Apply(operator, operands) => {
                let left = operands.first()?.value(leaf_value)?;
                if *operator == "abs" {
                    return left.checked_abs();
                }
                let right = operands.get(1)?.value(leaf_value)?;
                binary_value(left, operator, right)
            }
        }
    }

    /// The fields and indices that the formula uses, from left to right.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Field(_) | Self::Index(_) | Self::Summary(_) => vec![self],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The fields that the formula uses, from left to right.
    pub(crate) fn fields(&self) -> Vec<FieldId> {
        self.leaves().into_iter().filter_map(Self::field).collect()
    }

    /// Whether the formula uses an [`Self::Index`], as the length of a triangle's rows does.
    pub(crate) fn has_index(&self) -> bool {
        self.leaves().iter().any(|leaf| matches!(leaf, Self::Index(_)))
    }

    /// Whether the formula is about all the values of some field at once.
    pub(crate) fn has_summary(&self) -> bool {
        match self {
            Self::Summary(_) | Self::Apply("sum", _) => true,
            Self::Apply(_, operands) => operands.iter().any(Self::has_summary),
            _ => false,
        }
    }

    /// The formula as a spec writes it, with `leaf_name` for each field and index.
    pub(crate) fn text(&self, leaf_name: &dyn Fn(&Self) -> String) -> String {
        match self {
            Self::Number(number) => number_text(*number),
            Self::Field(_) | Self::Index(_) | Self::Summary(_) => leaf_name(self),
            Self::Apply(function, operands) if is_function(function) => {
                let arguments: Vec<String> =
                    operands.iter().map(|operand| operand.text(leaf_name)).collect();
                format!("{function}({})", arguments.join(", "))
            }
            Self::Apply("^", operands) => {
                let base = operands[0].operand_text(ATOM, leaf_name);
                let exponent = operands[1].operand_text(ATOM, leaf_name);
                format!("{base}^{exponent}")
            }
            Self::Apply(operator, operands) => {
                // Operators group from the left, so `a - (b - c)` keeps its brackets.
                let precedence = self.precedence();
                let left = operands[0].operand_text(precedence, leaf_name);
                let right = operands[1].operand_text(precedence + 1, leaf_name);
                format!("{left} {operator} {right}")
            }
        }
    }

    /// The formula's text, in brackets if it binds less tightly than `needed`.
    fn operand_text(&self, needed: Precedence, leaf_name: &dyn Fn(&Self) -> String) -> String {
        let text = self.text(leaf_name);
        if self.precedence() < needed { format!("({text})") } else { text }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::Number(number) => precedence_of_number(*number),
            Self::Field(_) | Self::Index(_) | Self::Summary(_) => ATOM,
            Self::Apply(function, _) if is_function(function) => ATOM,
            Self::Apply("^", _) => POWER,
            Self::Apply("*" | "/" | "%", _) => PRODUCT,
            Self::Apply("+" | "-", _) => SUM,
            Self::Apply("or", _) => EITHER,
            Self::Apply("and", _) => BOTH,
            Self::Apply(..) => COMPARISON,
        }
    }
}

fn binary_value(left: i128, operator: &str, right: i128) -> Option<i128> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div_euclid(right),
        "%" => left.checked_rem_euclid(right),
        "^" => left.checked_pow(right.try_into().ok()?),
        "min" => Some(left.min(right)),
        "max" => Some(left.max(right)),
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        _ => None,
    }
}

/// Whether an operator is a name such as `min`, and so is written before its operands.
fn is_function(operator: &str) -> bool {
    operator.starts_with(char::is_alphabetic) && operator != "and" && operator != "or"
}

/// A number's text may be an expression: `2^31 - 1` binds like a sum, and `2*10^5` like a product.
fn precedence_of_number(number: i128) -> Precedence {
    let text = number_text(number);
    if text.contains(' ') {
        SUM
    } else if text.contains(['*', '^', '-']) {
        PRODUCT
    } else {
        ATOM
    }
}

/// Writes a number as a statement would: `2*10^5`, `2^31 - 1`.
fn number_text(number: i128) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let magnitude = number.unsigned_abs();

    let digits = magnitude.to_string();
    let leading_digits = digits.trim_end_matches('0');
    let zeros = digits.len() - leading_digits.len();
    if zeros >= FEWEST_ZEROS_FOR_A_POWER {
        if leading_digits == "1" {
            return format!("{sign}10^{zeros}");
        }
        if leading_digits.len() == 1 {
            return format!("{sign}{leading_digits}*10^{zeros}");
        }
    }
    if magnitude > LARGEST_PLAIN_POWER_OF_TWO {
        if magnitude.is_power_of_two() {
            return format!("{sign}2^{}", magnitude.ilog2());
        }
        if number > 0 && (magnitude + 1).is_power_of_two() {
            return format!("2^{} - 1", magnitude.ilog2() + 1);
        }
    }
    number.to_string()
}
