//! Makes the calls that the harness asks for, in the format that drivers/README.md gives.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use crate::harness_json::{Json, Nodes, Read, Reader, Writer};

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

static HIDDEN: OnceLock<Vec<Vec<i32>>> = OnceLock::new();

/// A row of what a hidden function or an API's object knows.
pub fn hidden(row: usize) -> &'static [i32] {
    &HIDDEN.get().expect("it is read first")[row]
}

pub struct Call<'a> {
    pub name: &'a str,
    flags: &'a str,
    arguments: Vec<&'a str>,
    nodes: &'a Nodes<'a>,
    writer: &'a mut Writer,
}

impl Call<'_> {
    pub fn argument<T: Json>(&self, index: usize) -> Read<T> {
        let text = self.arguments.get(index).ok_or("an argument is missing")?;
        let value = T::read(&mut Reader { rest: text, nodes: self.nodes });
        // A solution may count on being the only owner of a node.
        if index + 1 == self.arguments.len() {
            self.nodes.shared.take();
        }
        value.map_err(|why| format!("argument {}: {why}", index + 1))
    }

    /// Writes the result, and the first argument as the call has left it.
    pub fn finish(&mut self, result: &impl Json, first: &impl Json) -> Read<()> {
        result.write(self.writer);
        self.writer.out.push('\t');
        if self.flags.contains('e') {
            first.write(self.writer);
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
    unsafe { (File::from_raw_fd(dup(1)), dup2(2, 1)).0 }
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

/// Has `make` make each call. Whatever the solution prints goes to stderr.
pub fn drive(make: impl FnMut(&mut Call) -> Read<()>) {
    let results = take_stdout();
    let input = io::read_to_string(io::stdin()).expect("the input is UTF-8");
    if let Err(why) = make_calls(&Vec::from_iter(input.lines()), make, &mut BufWriter::new(results))
    {
        eprintln!("\nharness: {why}");
        std::process::exit(65);
    }
}

fn make_calls(
    lines: &[&str],
    mut make: impl FnMut(&mut Call) -> Read<()>,
    results: &mut dyn Write,
) -> Read<()> {
    let nodes = Nodes::new(lines[1], lines[2], lines[3]);
    _ = HIDDEN.set(nodes.read(lines[0])?);
    let (mut writer, mut last_result, mut index) = (Writer::after(&nodes), String::new(), 4);
    while let Some(line) = lines.get(index) {
        let mut cells = line.split('\t');
        let (name, flags) = (cells.next().unwrap_or_default(), cells.next().unwrap_or_default());
        let arguments = cells.map(|cell| if cell == "$" { &last_result } else { cell }).collect();
        make(&mut Call { name, flags, arguments, nodes: &nodes, writer: &mut writer })?;
        results.write_all(writer.out.as_bytes()).expect("the result can be written");
        if !name.is_empty() {
            writer.out.split('\t').next().unwrap_or_default().clone_into(&mut last_result);
        }
        writer.out.clear();
        if flags.contains('w') && last_result != "true" {
            break;
        }
        index = if flags.contains('a') { index - 1 } else { index + 1 };
    }
    Ok(())
}
