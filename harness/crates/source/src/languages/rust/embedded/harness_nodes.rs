//! LeetCode's lists and trees, and how they are read and written.

use std::cell::RefCell;
use std::rc::Rc;

#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}

impl ListNode {
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}

#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}

impl TreeNode {
    pub fn new(val: i32) -> Self {
        Self { val, left: None, right: None }
    }
}

/// Implements `Json` for lists. It is a macro so that `ListNode` means the solution's own type if it
/// defines one.
macro_rules! pass_lists {
    () => {
        const _: () = {
            use crate::harness_json::{Json, ReadResult, Reader, Reference, Writer};

            // The positions of the fields in a node's cells.
            const VAL: usize = 0;
            const NEXT: usize = 1;

            // Both directions use loops, as a recursion over a long list would fill the stack.
            impl Json for Box<ListNode> {
                fn read(reader: &mut Reader) -> ReadResult<Self> {
                    let Reference(mut number) = Reference::read(reader)?;
                    let nodes = reader.nodes;
                    let mut earlier_numbers = Vec::new();
                    while let Some(Reference(next_number)) = nodes.field(number, NEXT)? {
                        earlier_numbers.push(number);
                        if earlier_numbers.len() == nodes.len() {
                            return Err("a list of boxes cannot have a cycle".into());
                        }
                        number = next_number;
                    }
                    // A box owns the rest of its list, so the list is built from its end.
                    let mut node =
                        Box::new(ListNode { val: nodes.field(number, VAL)?, next: None });
                    for number in earlier_numbers.into_iter().rev() {
                        let next = Some(node);
                        node = Box::new(ListNode { val: nodes.field(number, VAL)?, next });
                    }
                    Ok(node)
                }

                fn write(&self, writer: &mut Writer) {
                    let mut node = self;
                    let mut number = writer.new_number();
                    Reference(number).write(writer);
                    while let Some(next) = &node.next {
                        let next_number = writer.new_number();
                        writer.row(number, "ListNode", &[&node.val, &Reference(next_number)]);
                        node = next;
                        number = next_number;
                    }
                    writer.row(number, "ListNode", &[&node.val, &None::<Reference>]);
                }
            }
        };
    };
}

/// Implements `Json` for trees, of the solution's own `TreeNode` if it defines one.
macro_rules! pass_trees {
    () => {
        const _: () = {
            use crate::harness_json::{Json, ReadResult, Reader, Reference, Writer};
            use std::{cell::RefCell, rc::Rc};

            // The positions of the fields in a node's cells.
            const VAL: usize = 0;
            const LEFT: usize = 1;
            const RIGHT: usize = 2;

            impl Json for Rc<RefCell<TreeNode>> {
                fn read(reader: &mut Reader) -> ReadResult<Self> {
                    let Reference(number) = Reference::read(reader)?;
                    let nodes = reader.nodes;
                    // Another argument may have referred to this node already.
                    let made = nodes.shared.borrow().get(&number).cloned();
                    if let Some(node) = made.and_then(|node| node.downcast().ok()) {
                        return Ok(node);
                    }
                    let node = Rc::new(RefCell::new(TreeNode {
                        val: nodes.field(number, VAL)?,
                        left: nodes.field(number, LEFT)?,
                        right: nodes.field(number, RIGHT)?,
                    }));
                    nodes.shared.borrow_mut().insert(number, node.clone());
                    Ok(node)
                }

                fn write(&self, writer: &mut Writer) {
                    let address = Rc::as_ptr(self) as usize;
                    if !writer.shared.contains_key(&address) {
                        let number = writer.new_number();
                        writer.shared.insert(address, number);
                        // `self.borrow()` would mean another method if the solution imports `Borrow`.
                        let node = RefCell::borrow(self);
                        writer.row(number, "TreeNode", &[&node.val, &node.left, &node.right]);
                    }
                    Reference(writer.shared[&address]).write(writer);
                }
            }
        };
    };
}
