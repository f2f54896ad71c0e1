//! Reads and writes the types that LeetCode's signatures use.

use std::fmt::Write;

/// The result of reading a value. The error says why the case does not fit the signature.
pub type Read<T> = Result<T, String>;

/// The JSON text that is still unread.
pub struct Reader<'a>(pub &'a str);

impl<'a> Reader<'a> {
    pub fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    pub fn expected(&self, what: &str) -> String {
        format!("expected {what} at `{}`", self.0.chars().take(20).collect::<String>())
    }

    fn scalar<T: std::str::FromStr>(&mut self, what: &str) -> Read<T> {
        let end =
            self.0.bytes().position(|byte| byte == b',' || byte == b']').unwrap_or(self.0.len());
        let value = self.0[..end].parse().map_err(|_| self.expected(what))?;
        self.0 = &self.0[end..];
        Ok(value)
    }

    pub fn list<T>(&mut self, mut element: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        if !self.eat("[") {
            return Err(self.expected("an array"));
        }
        let mut list = Vec::new();
        while !self.eat("]") {
            self.eat(",");
            list.push(element(self)?);
        }
        Ok(list)
    }

    /// Moves past the next value, whatever its type, and returns its text.
    pub fn raw(&mut self) -> Read<&'a str> {
        let (start, mut depth) = (self.0, 0);
        loop {
            match self.0.chars().next() {
                None => break,
                Some(',' | ']' | '}') if depth == 0 => break,
                Some('"') => _ = String::read(self)?,
                Some(other) => {
                    depth += i32::from(matches!(other, '[' | '{'))
                        - i32::from(matches!(other, ']' | '}'));
                    self.0 = &self.0[other.len_utf8()..];
                }
            }
        }
        Ok(&start[..start.len() - self.0.len()])
    }
}

/// A type that the driver can read as an argument and write as a result.
#[diagnostic::on_unimplemented(message = "harness: the type `{Self}` is not supported")]
pub trait Json: Sized {
    fn read(reader: &mut Reader) -> Read<Self>;
    fn write(&self, out: &mut String);
}

macro_rules! scalars {
    ($($type:ty => $what:literal),*) => {$(
        impl Json for $type {
            fn read(reader: &mut Reader) -> Read<Self> {
                reader.scalar($what)
            }
            fn write(&self, out: &mut String) {
                _ = write!(out, "{self:?}");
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
        let (mut text, mut rest) = (String::new(), reader.0.chars());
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
        reader.0 = rest.as_str();
        Ok(text)
    }

    fn write(&self, out: &mut String) {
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
        let start = Reader(reader.0);
        String::read(reader)
            .ok()
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| start.expected("one character"))
    }

    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(reader: &mut Reader) -> Read<Self> {
        reader.list(T::read)
    }

    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, element) in self.iter().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            element.write(out);
        }
        out.push(']');
    }
}

impl Json for Option<i32> {
    fn read(reader: &mut Reader) -> Read<Self> {
        if reader.eat("null") {
            Ok(None)
        } else {
            i32::read(reader).map(Some)
        }
    }

    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }
}

impl Json for () {
    fn read(reader: &mut Reader) -> Read<Self> {
        Err(reader.expected("nothing"))
    }

    fn write(&self, out: &mut String) {
        out.push_str("null");
    }
}
