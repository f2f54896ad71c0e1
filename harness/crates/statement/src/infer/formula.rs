//! An expression or a condition on the fields of an input, and its text in a spec.

/// The index of a field. Fields are numbered in the order in which they first appear in an input.
pub type FieldId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(i128),
    /// The value of a number, or the length of a list or a string.
    Field(FieldId),
    /// The number of the round, from 1, in the list with this id.
    Index(FieldId),
    /// An operator or a function as a spec writes it, and its operands.
    Apply(&'static str, Vec<Formula>),
}

impl Formula {
    /// Applies an operator, and works out the result if the operands are numbers.
    pub fn apply(operator: &'static str, operands: Vec<Self>) -> Self {
        let formula = Self::Apply(operator, operands);
        formula.constant().map_or(formula, Self::Number)
    }

    pub fn with(self, operator: &'static str, other: Self) -> Self {
        Self::apply(operator, vec![self, other])
    }

    pub fn plus(self, amount: i128) -> Self {
        match (&self, amount) {
            (_, 0) => self,
            (Self::Apply(sign @ ("+" | "-"), operands), _)
                if let [inner, Self::Number(own)] = &operands[..] =>
            {
                inner.clone().plus(amount.saturating_add(if *sign == "+" {
                    *own
                } else {
                    own.saturating_neg()
                }))
            }
            (_, ..0) => self.with("-", Self::Number(amount.saturating_neg())),
            _ => self.with("+", Self::Number(amount)),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn field(&self) -> Option<FieldId> {
        if let Self::Field(id) = self { Some(*id) } else { None }
    }

    /// `leaf` gives the value of a field or an index. A condition is 1 if it holds.
    pub fn value(&self, leaf: &dyn Fn(&Self) -> Option<i128>) -> Option<i128> {
        let (operator, operands) = match self {
            Self::Number(number) => return Some(*number),
            Self::Apply(operator, operands) => (*operator, operands),
            _ => return leaf(self),
        };
        let a = operands.first()?.value(leaf)?;
        if operator == "abs" {
            return a.checked_abs();
        }
        let b = operands.get(1)?.value(leaf)?;
        match operator {
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "/" => a.checked_div_euclid(b),
            "%" => a.checked_rem_euclid(b),
            "^" => a.checked_pow(b.try_into().ok()?),
            "min" => Some(a.min(b)),
            "max" => Some(a.max(b)),
            "<" => Some((a < b).into()),
            "<=" => Some((a <= b).into()),
            "==" => Some((a == b).into()),
            "!=" => Some((a != b).into()),
            _ => None,
        }
    }

    /// The fields and indices that it uses.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Apply(_, operands) => operands.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        self.leaves().into_iter().filter_map(Self::field).collect()
    }

    /// `name` gives the name of a field or an index.
    pub fn text(&self, name: &dyn Fn(&Self) -> String) -> String {
        self.text_within(0, name)
    }

    /// Adds brackets if the formula binds less tightly than `outer`.
    fn text_within(&self, outer: u8, name: &dyn Fn(&Self) -> String) -> String {
        let (own, text) = match self {
            Self::Number(number) => {
                let text = number_text(*number);
                (
                    if text.contains(' ') {
                        2
                    } else if text.contains(['*', '^', '-']) {
                        3
                    } else {
                        5
                    },
                    text,
                )
            }
            Self::Apply(function, operands) if function.starts_with(char::is_alphabetic) => (
                5,
                format!(
                    "{function}({})",
                    Vec::from_iter(operands.iter().map(|each| each.text(name))).join(", ")
                ),
            ),
            Self::Apply(operator, operands) => {
                let (own, space) = match *operator {
                    "^" => (4, ""),
                    "*" | "/" | "%" => (3, " "),
                    "+" | "-" => (2, " "),
                    _ => (1, " "),
                };
                let [left, right] = [(0, own + own / 4), (1, own + 1)]
                    .map(|(side, outer)| operands[side].text_within(outer, name));
                (own, format!("{left}{space}{operator}{space}{right}"))
            }
            leaf => (5, name(leaf)),
        };
        if own < outer { format!("({text})") } else { text }
    }
}

/// Writes a number as a statement would: `2*10^5`, `2^31 - 1`.
pub fn number_text(number: i128) -> String {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    let digits = size.to_string();
    let lead = digits.trim_end_matches('0');
    match (lead, digits.len() - lead.len()) {
        ("1", zeros @ 4..) => format!("{sign}10^{zeros}"),
        (_, zeros @ 4..) if lead.len() == 1 => format!("{sign}{lead}*10^{zeros}"),
        _ if size > 1 << 20 && size.is_power_of_two() => format!("{sign}2^{}", size.ilog2()),
        _ if number > 1 << 20 && (size + 1).is_power_of_two() => {
            format!("2^{} - 1", size.ilog2() + 1)
        }
        _ => number.to_string(),
    }
}
