//! Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

/// A message quotes at most this many characters of the input.
const LONGEST_QUOTE: usize = 20;

/// The result of reading a value. The error says why the case does not fit the signature.
pub type ReadResult<T> = Result<T, String>;

/// The nodes that the harness gave. They are made only when an argument is read.
pub struct Nodes<'a> {
    /// The JSON of every field of every node.
    cells: Vec<&'a str>,
    /// For each node, the index of its first field's cell.
    first_cells: Vec<usize>,
    /// The nodes that have been made and may be referred to again, by their numbers.
    pub shared: RefCell<BTreeMap<usize, Rc<dyn Any>>>,
}

impl<'a> Nodes<'a> {
    /// Takes the three lines that give the classes, each node's class, and the fields.
    pub fn new(classes: &str, indices: &str, cells: &'a str) -> Self {
        // A class is its name, and then a space before each field.
        let field_counts: Vec<usize> =
            classes.split('\t').map(|class| class.matches(' ').count()).collect();
        let class_indices =
            indices.split(['[', ',', ']']).filter_map(|digits| digits.parse::<usize>().ok());
        let mut first_cells = Vec::new();
        let mut next_cell = 0;
        for class_index in class_indices {
            first_cells.push(next_cell);
            next_cell += field_counts[class_index];
        }
        Self { cells: cells.split('\t').collect(), first_cells, shared: RefCell::default() }
    }

    pub fn len(&self) -> usize {
        self.first_cells.len()
    }

    /// Reads a JSON text, and makes the nodes that it refers to.
    pub fn read<T: Json>(&self, text: &str) -> ReadResult<T> {
        T::read(&mut Reader { rest: text, nodes: self })
    }

    /// Reads a field of the node with this number. `position` is the field's place in its class.
    pub fn field<T: Json>(&self, number: usize, position: usize) -> ReadResult<T> {
        self.read(self.cells[self.first_cells[number] + position])
    }
}

/// Reads one JSON text, whose form the harness has checked.
#[derive(Clone)]
pub struct Reader<'a> {
    /// The text that is still unread.
    rest: &'a str,
    pub nodes: &'a Nodes<'a>,
}

impl Reader<'_> {
    /// Moves past `prefix` if the text goes on with it, and returns whether it does.
    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// The message that the next value is not `what` it should be.
    fn expected(&self, what: &str) -> String {
        let quote: String = self.rest.chars().take(LONGEST_QUOTE).collect();
        format!("expected {what} at `{quote}`")
    }

    /// Reads a number or a truth value. `what` describes it for a message.
    fn scalar<T: std::str::FromStr>(&mut self, what: &str) -> ReadResult<T> {
        let end = self.rest.bytes().position(|byte| matches!(byte, b',' | b']' | b'}'));
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let value = text.parse().map_err(|_| self.expected(what))?;
        self.rest = rest;
        Ok(value)
    }
}

/// Builds one line of results at a time.
pub struct Writer {
    /// The line so far, without its rows.
    pub out: String,
    /// The rows of the nodes that the line refers to, each with a comma before it.
    rows: String,
    next_number: usize,
    /// The numbers of the shared nodes in this line, by their addresses.
    pub shared: BTreeMap<usize, usize>,
}

impl Writer {
    /// A writer whose nodes are numbered after the `given_count` that the harness gave.
    pub fn new(given_count: usize) -> Self {
        Self {
            out: String::new(),
            rows: String::new(),
            next_number: given_count,
            shared: BTreeMap::new(),
        }
    }

    /// A node that is written gets a new number, since one that was moved cannot be recognised.
    pub fn new_number(&mut self) -> usize {
        let number = self.next_number;
        self.next_number += 1;
        number
    }

    /// Adds the row `[number,"Class",field,…]`. It may be called in the middle of another value.
    pub fn row(&mut self, number: usize, class: &str, fields: &[&dyn Json]) {
        // Values write themselves to `out`, so the row takes its place for a while.
        let interrupted = std::mem::replace(&mut self.out, format!(",[{number},\"{class}\""));
        for field in fields {
            self.out.push(',');
            field.write(self);
        }
        let row = std::mem::replace(&mut self.out, interrupted);
        self.rows += &row;
        self.rows.push(']');
    }

    /// Ends the line with the cell of its rows.
    pub fn end_line(&mut self) {
        _ = writeln!(self.out, "\t[{}]", self.rows.trim_start_matches(','));
        self.rows.clear();
        self.shared.clear();
    }
}

/// A type that the driver can read as an argument and write as a result.
#[diagnostic::on_unimplemented(message = "harness: the type `{Self}` is not supported")]
pub trait Json {
    fn read(reader: &mut Reader) -> ReadResult<Self>
    where
        Self: Sized;

    fn write(&self, writer: &mut Writer);
}

/// The number of a node, which JSON gives as `{"@":3}`.
#[derive(Clone, Copy)]
pub struct Reference(pub usize);

impl Json for Reference {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        if !reader.eat("{\"@\":") {
            return Err(reader.expected("a node"));
        }
        let number = reader.scalar("a node")?;
        reader.eat("}");
        Ok(Self(number))
    }

    fn write(&self, writer: &mut Writer) {
        _ = write!(writer.out, "{{\"@\":{}}}", self.0);
    }
}

/// Implements `Json` for types that `parse` reads and `Debug` writes, each with its name in messages.
macro_rules! scalars {
    ($($type:ty => $what:literal),*) => {$(
        impl Json for $type {
            fn read(reader: &mut Reader) -> ReadResult<Self> {
                reader.scalar($what)
            }
            fn write(&self, writer: &mut Writer) {
                _ = write!(writer.out, "{self:?}");
            }
        }
    )*};
}

scalars!(
    i32 => "a 32-bit integer",
    i64 => "a 64-bit integer",
    u32 => "an unsigned 32-bit integer",
    u64 => "an unsigned integer",
    usize => "an unsigned integer",
    f64 => "a number",
    f32 => "a number",
    bool => "true or false"
);

/// Reads what follows a backslash in a string, and returns the character that it stands for.
fn read_escape(rest: &mut std::str::Chars) -> char {
    match rest.next().unwrap_or_default() {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\x08',
        'f' => '\x0c',
        'u' => {
            // The harness writes only `\u00XX`.
            let digits: String = rest.take(4).collect();
            char::from(u8::from_str_radix(&digits, 16).unwrap_or(0))
        }
        other => other,
    }
}

impl Json for String {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        if !reader.eat("\"") {
            return Err(reader.expected("a string"));
        }
        let mut text = String::new();
        let mut rest = reader.rest.chars();
        loop {
            match rest.next() {
                None | Some('"') => break,
                Some('\\') => text.push(read_escape(&mut rest)),
                Some(other) => text.push(other),
            }
        }
        reader.rest = rest.as_str();
        Ok(text)
    }

    fn write(&self, writer: &mut Writer) {
        let out = &mut writer.out;
        out.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                '\0'..='\x1f' => _ = write!(out, "\\u{:04x}", u32::from(c)),
                _ => out.push(c),
            }
        }
        out.push('"');
    }
}

impl Json for char {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        let start = reader.clone();
        let text = String::read(reader)?;
        text.parse().map_err(|_| start.expected("one character"))
    }

    fn write(&self, writer: &mut Writer) {
        self.to_string().write(writer);
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        if !reader.eat("[") {
            return Err(reader.expected("an array"));
        }
        let mut list = Vec::new();
        while !reader.eat("]") {
            reader.eat(",");
            list.push(T::read(reader)?);
        }
        Ok(list)
    }

    fn write(&self, writer: &mut Writer) {
        writer.out.push('[');
        for (index, element) in self.iter().enumerate() {
            if index > 0 {
                writer.out.push(',');
            }
            element.write(writer);
        }
        writer.out.push(']');
    }
}

impl<T: Json> Json for Option<T> {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        if reader.eat("null") {
            return Ok(None);
        }
        T::read(reader).map(Some)
    }

    fn write(&self, writer: &mut Writer) {
        match self {
            Some(value) => value.write(writer),
            None => writer.out.push_str("null"),
        }
    }
}

impl Json for () {
    fn read(reader: &mut Reader) -> ReadResult<Self> {
        Err(reader.expected("nothing"))
    }

    fn write(&self, writer: &mut Writer) {
        writer.out.push_str("null");
    }
}
