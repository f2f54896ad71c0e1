//! Calls a solution, with the argument types that inference finds in its signature.

use std::any::type_name;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::FromRawFd;

use crate::harness_json::{Json, Read, Reader};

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

/// Writes a `&mut` argument as the call left it. It is `None` for an argument passed by value.
type Echo = Option<Box<dyn Fn(&mut String)>>;

/// Marks an argument that is passed by value.
pub struct Given;
/// Marks an argument that is passed as `&mut`.
pub struct Lent;

/// A type that a parameter may have. `How` is `Given` or `Lent`; without it, the two blanket
/// implementations would overlap.
#[diagnostic::on_unimplemented(message = "harness: the type `{Self}` is not supported")]
pub trait Argument<How>: Sized {
    fn take(reader: &mut Reader) -> Read<(Self, Echo)>;
}

impl<T: Json> Argument<Given> for T {
    fn take(reader: &mut Reader) -> Read<(Self, Echo)> {
        Ok((T::read(reader)?, None))
    }
}

impl<T: Json> Argument<Lent> for &'static mut T {
    fn take(reader: &mut Reader) -> Read<(Self, Echo)> {
        let value = Box::into_raw(Box::new(T::read(reader)?));
        // SAFETY: it is never freed, and is read again only after the call that borrowed it.
        Ok(unsafe { (&mut *value, Some(Box::new(move |out| (*value).write(out)))) })
    }
}

/// The receiver of a method, which is `&self` or `&mut self`.
pub trait Receiver<C> {
    /// # Safety
    /// The object must be alive, and not otherwise in use, for the whole call.
    unsafe fn lend(object: *mut C) -> Self;
}

impl<C> Receiver<C> for &'static C {
    unsafe fn lend(object: *mut C) -> Self {
        &*object
    }
}

impl<C> Receiver<C> for &'static mut C {
    unsafe fn lend(object: *mut C) -> Self {
        &mut *object
    }
}

/// A tuple of all the arguments of a call. `take` also returns the `Echo` of the first argument.
pub trait Arguments<How>: Sized {
    fn take(texts: &[&str]) -> Read<(Self, Echo)>;
}

/// A function that can be called with its arguments in a tuple.
pub trait Function<A, R> {
    fn apply(&self, arguments: A) -> R;
}

/// A method that can be called with a receiver and its other arguments in a tuple.
pub trait Method<S, A, R> {
    fn apply(&self, receiver: S, arguments: A) -> R;
}

/// Implements `Arguments`, `Function` and `Method` for one number of parameters.
macro_rules! arity {
    ($($type:ident $how:ident $index:tt)*) => {
        impl<$($how, $type: Argument<$how>),*> Arguments<($($how,)*)> for ($($type,)*) {
            fn take(texts: &[&str]) -> Read<(Self, Echo)> {
                let count = <[usize]>::len(&[$($index),*]);
                if texts.len() != count {
                    return Err(format!("expected {count} argument{}, got {}", if count == 1 { "" } else { "s" }, texts.len()));
                }
                let _taken = ($($type::take(&mut Reader(texts[$index])).map_err(|why| format!("argument {}: {why}", $index + 1))?,)*);
                let echoes: Vec<Echo> = vec![$(_taken.$index.1),*];
                Ok((($(_taken.$index.0,)*), echoes.into_iter().next().flatten()))
            }
        }

        impl<F: Fn($($type),*) -> R, R, $($type),*> Function<($($type,)*), R> for F {
            fn apply(&self, _arguments: ($($type,)*)) -> R {
                self($(_arguments.$index),*)
            }
        }

        impl<F: Fn(S, $($type),*) -> R, S, R, $($type),*> Method<S, ($($type,)*), R> for F {
            fn apply(&self, receiver: S, _arguments: ($($type,)*)) -> R {
                self(receiver, $(_arguments.$index),*)
            }
        }
    };
}
arity!();
arity!(A0 H0 0);
arity!(A0 H0 0 A1 H1 1);
arity!(A0 H0 0 A1 H1 1 A2 H2 2);
arity!(A0 H0 0 A1 H1 1 A2 H2 2 A3 H3 3);
arity!(A0 H0 0 A1 H1 1 A2 H2 2 A3 H3 3 A4 H4 4);
arity!(A0 H0 0 A1 H1 1 A2 H2 2 A3 H3 3 A4 H4 4 A5 H5 5);
arity!(A0 H0 0 A1 H1 1 A2 H2 2 A3 H3 3 A4 H4 4 A5 H5 5 A6 H6 6);
arity!(A0 H0 0 A1 H1 1 A2 H2 2 A3 H3 3 A4 H4 4 A5 H5 5 A6 H6 6 A7 H7 7);

/// Calls the function once and writes its result. If it returns `()` and its first argument is
/// `&mut`, that argument is written instead.
pub fn call<How, A: Arguments<How>, R: Json>(function: impl Function<A, R>) {
    drive(|lines, out| {
        let (arguments, echo) = A::take(lines)?;
        let result = function.apply(arguments);
        match echo.filter(|_| type_name::<R>() == "()") {
            Some(echo) => echo(out),
            None => result.write(out),
        }
        std::mem::forget(result);
        Ok(())
    });
}

/// Reads the arguments of one call, calls a method on the object, and writes the result.
type Handler<C> = Box<dyn Fn(*mut C, &[&str], &mut String) -> Read<()>>;

/// Makes the entry for one method in the table that `design` takes.
pub fn method<C, S: Receiver<C>, How, A: Arguments<How>, R: Json>(
    name: &str,
    method: impl Method<S, A, R> + 'static,
) -> (String, Handler<C>) {
    let handler = move |object, texts: &[&str], out: &mut String| {
        // SAFETY: `design` never frees the object, and makes one call at a time.
        method.apply(unsafe { S::lend(object) }, A::take(texts)?.0).write(out);
        Ok(())
    };
    (plain(name), Box::new(handler))
}

/// Constructs the object, makes each call of a design problem, and writes the results as an array.
pub fn design<C, How, A: Arguments<How>>(
    new: impl Function<A, C>,
    methods: Vec<(String, Handler<C>)>,
) {
    drive(|lines, out| {
        let [names, arguments] = lines else {
            return Err("expected the calls and their arguments".into());
        };
        let names = Vec::<String>::read(&mut Reader(names))?;
        let arguments = Reader(arguments).list(|reader| reader.list(Reader::raw))?;
        if names.is_empty() || names.len() != arguments.len() {
            return Err(format!(
                "there are {} calls and {} lists of arguments",
                names.len(),
                arguments.len()
            ));
        }
        let at = |index: usize, why| format!("call {} (`{}`): {why}", index + 1, names[index]);
        let object =
            Box::into_raw(Box::new(new.apply(A::take(&arguments[0]).map_err(|why| at(0, why))?.0)));
        out.push_str("[null");
        for index in 1..names.len() {
            let name = plain(&names[index]);
            let (_, handler) = methods
                .iter()
                .find(|(known, _)| *known == name)
                .ok_or_else(|| at(index, "there is no such method".into()))?;
            out.push(',');
            handler(object, &arguments[index], out).map_err(|why| at(index, why))?;
        }
        out.push(']');
        Ok(())
    });
}

/// Normalises a method's name, so that `getMin` matches `get_min`.
fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// Passes the input's lines to `work`, and prints what it wrote to the original stdout. Whatever
/// the solution prints goes to stderr.
fn drive(work: impl FnOnce(&[&str], &mut String) -> Read<()>) {
    extern "C" {
        fn dup(descriptor: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }
    // SAFETY: the copy of stdout has no other owner.
    let mut results = unsafe { (File::from_raw_fd(dup(1)), dup2(2, 1)).0 };
    let input = io::read_to_string(io::stdin()).expect("the input is UTF-8");
    let mut out = String::new();
    if let Err(why) = work(&input.lines().collect::<Vec<_>>(), &mut out) {
        eprintln!("\nharness: {why}");
        std::process::exit(65);
    }
    out.push('\n');
    results.write_all(out.as_bytes()).expect("the result can be written");
}
