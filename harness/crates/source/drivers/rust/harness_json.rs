//! Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

/// The result of reading a value. The error says why the case does not fit the signature.
pub type Read<T> = Result<T, String>;

/// The nodes that the harness gave. They are made only when an argument is read.
pub struct Nodes<'a> {
    cells: Vec<&'a str>,
    /// The cell of each node's first field.
    starts: Vec<usize>,
    /// The nodes that have been made and may be referred to again, by their numbers.
    pub shared: RefCell<BTreeMap<usize, Rc<dyn Any>>>,
}

impl<'a> Nodes<'a> {
    pub fn new(classes: &str, indices: &str, cells: &'a str) -> Self {
        let widths = Vec::from_iter(classes.split('\t').map(|class| class.matches(' ').count()));
        let (mut starts, mut start) = (Vec::new(), 0);
        for index in indices.split(['[', ',', ']']).filter_map(|it| it.parse::<usize>().ok()) {
            starts.push(start);
            start += widths[index];
        }
        Self { cells: cells.split('\t').collect(), starts, shared: RefCell::default() }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn read<T: Json>(&self, text: &str) -> Read<T> {
        T::read(&mut Reader { rest: text, nodes: self })
    }

    pub fn field<T: Json>(&self, node: usize, place: usize) -> Read<T> {
        self.read(self.cells[self.starts[node] + place])
    }
}

pub struct Reader<'a> {
    /// The JSON text that is still unread.
    pub rest: &'a str,
    pub nodes: &'a Nodes<'a>,
}

impl Reader<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        format!("expected {what} at `{}`", self.rest.chars().take(20).collect::<String>())
    }

    fn scalar<T: std::str::FromStr>(&mut self, what: &str) -> Read<T> {
        let end = self.rest.bytes().position(|byte| matches!(byte, b',' | b']' | b'}'));
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let value = text.parse().map_err(|_| self.expected(what))?;
        self.rest = rest;
        Ok(value)
    }
}

pub struct Writer {
    pub out: String,
    rows: String,
    count: usize,
    /// The numbers of the shared nodes in this line, by their addresses.
    pub shared: BTreeMap<usize, usize>,
}

impl Writer {
    pub fn after(nodes: &Nodes) -> Self {
        Self {
            out: String::new(),
            rows: String::new(),
            count: nodes.len(),
            shared: BTreeMap::new(),
        }
    }

    /// A node that is written gets a new number, since one that was moved cannot be recognised.
    pub fn new_number(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }

    pub fn row(&mut self, number: usize, class: &str, fields: &[&dyn Fn(&mut Self)]) {
        let line = std::mem::replace(&mut self.out, format!(",[{number},\"{class}\""));
        for write_field in fields {
            self.out.push(',');
            write_field(self);
        }
        self.rows += &std::mem::replace(&mut self.out, line);
        self.rows.push(']');
    }

    pub fn end_line(&mut self) {
        _ = writeln!(self.out, "\t[{}]", self.rows.trim_start_matches(','));
        self.rows.clear();
        self.shared.clear();
    }
}

/// A type that the driver can read as an argument and write as a result.
#[diagnostic::on_unimplemented(message = "harness: the type `{Self}` is not supported")]
pub trait Json: Sized {
    fn read(reader: &mut Reader) -> Read<Self>;
    fn write(&self, writer: &mut Writer);
}

/// The number of a node.
#[derive(Clone, Copy)]
pub struct Reference(pub usize);

impl Json for Reference {
    fn read(reader: &mut Reader) -> Read<Self> {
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

macro_rules! scalars {
    ($($type:ty => $what:literal),*) => {$(
        impl Json for $type {
            fn read(reader: &mut Reader) -> Read<Self> {
                reader.scalar($what)
            }
            fn write(&self, writer: &mut Writer) {
                _ = write!(writer.out, "{self:?}");
            }
        }
    )*};
}
scalars!(i32 => "a 32-bit integer", i64 => "a 64-bit integer", u32 => "an unsigned 32-bit integer", u64 => "an unsigned integer");
scalars!(usize => "an unsigned integer", f64 => "a number", f32 => "a number", bool => "true or false");

impl Json for String {
    fn read(reader: &mut Reader) -> Read<Self> {
        if !reader.eat("\"") {
            return Err(reader.expected("a string"));
        }
        let (mut text, mut rest) = (String::new(), reader.rest.chars());
        loop {
            text.push(match rest.next() {
                None | Some('"') => break,
                Some('\\') => match rest.next().unwrap_or_default() {
                    'n' => '\n',
                    't' => '\t',
                    'r' => '\r',
                    'b' => '\x08',
                    'f' => '\x0c',
                    'u' => char::from(
                        u8::from_str_radix(&rest.by_ref().take(4).collect::<String>(), 16)
                            .unwrap_or(0),
                    ),
                    other => other,
                },
                Some(other) => other,
            });
        }
        reader.rest = rest.as_str();
        Ok(text)
    }

    fn write(&self, Writer { out, .. }: &mut Writer) {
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
    fn read(reader: &mut Reader) -> Read<Self> {
        let start = Reader { ..*reader };
        String::read(reader)?.parse().map_err(|_| start.expected("one character"))
    }

    fn write(&self, writer: &mut Writer) {
        self.to_string().write(writer);
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(reader: &mut Reader) -> Read<Self> {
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
            writer.out.push_str(if index > 0 { "," } else { "" });
            element.write(writer);
        }
        writer.out.push(']');
    }
}

impl<T: Json> Json for Option<T> {
    fn read(reader: &mut Reader) -> Read<Self> {
        (!reader.eat("null")).then(|| T::read(reader)).transpose()
    }

    fn write(&self, writer: &mut Writer) {
        match self {
            Some(value) => value.write(writer),
            None => ().write(writer),
        }
    }
}

impl Json for () {
    fn read(reader: &mut Reader) -> Read<Self> {
        Err(reader.expected("nothing"))
    }

    fn write(&self, writer: &mut Writer) {
        writer.out.push_str("null");
    }
}
