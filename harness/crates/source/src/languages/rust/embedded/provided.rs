// What LeetCode defines for a solution. The harness keeps the sections that a source needs.

// == NestedInteger ==
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NestedInteger {
    Int(i32),
    List(Vec<NestedInteger>),
}

impl harness_json::Json for NestedInteger {
    fn read(reader: &mut harness_json::Reader) -> harness_json::ReadResult<Self> {
        let node = harness_json::Reference::read(reader)?.0;
        // The fields are whether it is a number, the number, and the items.
        let is_number = reader.nodes.field(node, 0)?;
        if is_number {
            Ok(Self::Int(reader.nodes.field(node, 1)?))
        } else {
            Ok(Self::List(reader.nodes.field(node, 2)?))
        }
    }

    fn write(&self, writer: &mut harness_json::Writer) {
        let node = writer.new_number();
        let no_items: Vec<Self> = Vec::new();
        match self {
            Self::Int(number) => writer.row(node, "NestedInteger", &[&true, number, &no_items]),
            Self::List(items) => writer.row(node, "NestedInteger", &[&false, &0, items]),
        }
        harness_json::Reference(node).write(writer);
    }
}

// == Interval ==
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    pub start: i32,
    pub end: i32,
}

impl Interval {
    pub fn new(start: i32, end: i32) -> Self {
        Self { start, end }
    }
}

impl harness_json::Json for Interval {
    fn read(reader: &mut harness_json::Reader) -> harness_json::ReadResult<Self> {
        let node = harness_json::Reference::read(reader)?.0;
        Ok(Self::new(reader.nodes.field(node, 0)?, reader.nodes.field(node, 1)?))
    }

    fn write(&self, writer: &mut harness_json::Writer) {
        let node = writer.new_number();
        writer.row(node, "Interval", &[&self.start, &self.end]);
        harness_json::Reference(node).write(writer);
    }
}

// == MountainArray ==
pub struct MountainArray {
    calls: std::cell::Cell<u32>,
}

impl MountainArray {
    #[track_caller]
    pub fn get(&self, index: i32) -> i32 {
        self.calls.set(self.calls.get() + 1);
        assert!(self.calls.get() <= 100, "MountainArray.get was called more than 100 times");
        harness_driver::hidden(0)[index as usize]
    }

    pub fn length(&self) -> i32 {
        harness_driver::hidden(0).len() as i32
    }
}

impl harness_json::Json for MountainArray {
    fn read(_: &mut harness_json::Reader) -> harness_json::ReadResult<Self> {
        Ok(Self { calls: std::cell::Cell::new(0) })
    }

    fn write(&self, _: &mut harness_json::Writer) {}
}

// == ArrayReader ==
pub struct ArrayReader;

impl ArrayReader {
    pub fn get(&self, index: i32) -> i32 {
        *harness_driver::hidden(0).get(index as usize).unwrap_or(&i32::MAX)
    }

    pub fn length(&self) -> i32 {
        harness_driver::hidden(0).len() as i32
    }

    pub fn compareSub(&self, start: i32, end: i32, other_start: i32, other_end: i32) -> i32 {
        let sum = |from, to| (from..=to).map(|index| i64::from(self.get(index))).sum::<i64>();
        (sum(start, end) - sum(other_start, other_end)).signum() as i32
    }
}

impl harness_json::Json for ArrayReader {
    fn read(_: &mut harness_json::Reader) -> harness_json::ReadResult<Self> {
        Ok(Self)
    }

    fn write(&self, _: &mut harness_json::Writer) {}
}

// == guess ==
fn guess(number: i32) -> i32 {
    harness_driver::hidden(0)[0].cmp(&number) as i32
}

// == isBadVersion ==
impl Solution {
    fn isBadVersion(&self, version: i32) -> bool {
        version >= harness_driver::hidden(0)[0]
    }
}

// == knows ==
impl Solution {
    fn knows(&self, a: i32, b: i32) -> bool {
        harness_driver::hidden(a as usize)[b as usize] == 1
    }
}

// == read4 ==
impl Solution {
    fn read4(&self, buffer: &mut [char]) -> i32 {
        thread_local!(static AT: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
        let unread = &harness_driver::hidden(0)[AT.get()..];
        let count = unread.len().min(buffer.len()).min(4);
        for index in 0..count {
            buffer[index] = unread[index] as u8 as char;
        }
        AT.set(AT.get() + count);
        count as i32
    }
}
