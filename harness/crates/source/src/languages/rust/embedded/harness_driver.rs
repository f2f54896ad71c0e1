//! Makes the calls that the harness asks for, in the format that languages/README.md gives.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use crate::harness_json::{Json, Nodes, ReadResult, Writer};

/// The names that a solution may use without importing or defining them.
pub mod prelude {
    pub use crate::harness_nodes::{ListNode, TreeNode};
    pub use std::cell::RefCell;
    pub use std::cmp::{max, min, Ordering, Reverse};
    pub use std::collections::{
        BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque,
    };
    pub use std::rc::Rc;

    pub struct Solution;
}

/// The exit code for a case that does not fit the signature.
const BAD_CASE: i32 = 65;

static HIDDEN: OnceLock<Vec<Vec<i32>>> = OnceLock::new();

/// A row of what hidden functions and APIs answer from.
pub fn hidden(row: usize) -> &'static [i32] {
    &HIDDEN.get().expect("it is read first")[row]
}

/// One line of the input, with its arguments still as JSON.
pub struct Call<'a> {
    /// The method's name, which is empty for the constructor.
    pub name: &'a str,
    flags: &'a str,
    arguments: Vec<&'a str>,
    nodes: &'a Nodes<'a>,
    writer: &'a mut Writer,
}

impl Call<'_> {
    /// Reads the argument at this index.
    pub fn argument<T: Json>(&self, index: usize) -> ReadResult<T> {
        let text = self.arguments.get(index).ok_or("an argument is missing")?;
        let value = self.nodes.read(text);
        // A solution may count on being the only owner of a node, so the driver's handles are
        // dropped after the last argument.
        if index + 1 == self.arguments.len() {
            self.nodes.shared.take();
        }
        value.map_err(|why| format!("argument {}: {why}", index + 1))
    }

    /// Writes the result, and the first argument as the call has left it.
    pub fn finish(&mut self, result: &impl Json, first_argument: &impl Json) -> ReadResult<()> {
        result.write(self.writer);
        self.writer.out.push('\t');
        if self.flags.contains('e') {
            first_argument.write(self.writer);
        }
        self.writer.end_line();
        Ok(())
    }
}

/// Returns the original stdout, and puts stderr in its place.
#[cfg(unix)]
fn take_stdout() -> File {
    use std::os::fd::FromRawFd;
    unsafe extern "C" {
        fn dup(descriptor: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }
    // SAFETY: the copy of stdout has no other owner.
    unsafe {
        let original = File::from_raw_fd(dup(1));
        dup2(2, 1);
        original
    }
}

#[cfg(windows)]
fn take_stdout() -> File {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, RawHandle};
    const STD_OUTPUT_HANDLE: i32 = -11;
    unsafe extern "system" {
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    let original = io::stdout().as_raw_handle();
    // SAFETY: once it is replaced, the original has no other owner.
    unsafe {
        SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle());
        File::from_raw_handle(original)
    }
}

/// Reads the input, and has `make_call` make each call. Whatever the solution prints goes to stderr.
pub fn drive(make_call: impl FnMut(&mut Call) -> ReadResult<()>) {
    let mut results = BufWriter::new(take_stdout());
    let input = io::read_to_string(io::stdin()).expect("the input is UTF-8");
    let lines: Vec<&str> = input.lines().collect();
    if let Err(why) = make_calls(&lines, make_call, &mut results) {
        eprintln!("\nharness: {why}");
        std::process::exit(BAD_CASE);
    }
}

/// Sets up the nodes from the first four lines. Then makes the call on each later line, and writes a
/// line of results for it.
fn make_calls(
    lines: &[&str],
    mut make_call: impl FnMut(&mut Call) -> ReadResult<()>,
    results: &mut dyn Write,
) -> ReadResult<()> {
    let nodes = Nodes::new(lines[1], lines[2], lines[3]);
    _ = HIDDEN.set(nodes.read(lines[0])?);
    let calls = &lines[4..];

    let mut writer = Writer::new(nodes.len());
    let mut last_result = String::new();
    let mut index = 0;
    while let Some(line) = calls.get(index) {
        let mut cells = line.split('\t');
        let name = cells.next().unwrap_or_default();
        let flags = cells.next().unwrap_or_default();
        let arguments = cells.map(|cell| if cell == "$" { &last_result } else { cell }).collect();
        make_call(&mut Call { name, flags, arguments, nodes: &nodes, writer: &mut writer })?;

        results.write_all(writer.out.as_bytes()).expect("the result can be written");
        if !name.is_empty() {
            let result_cell = writer.out.split('\t').next().unwrap_or_default();
            result_cell.clone_into(&mut last_result);
        }
        writer.out.clear();

        if flags.contains('w') && last_result != "true" {
            break;
        }
        let goes_back = flags.contains('a');
        index = if goes_back { index - 1 } else { index + 1 };
    }
    Ok(())
}
