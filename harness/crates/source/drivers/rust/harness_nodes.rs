//! LeetCode's lists and trees.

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
            use crate::harness_json::{Json, Read, Reader, Reference, Writer};

            impl Json for Box<ListNode> {
                fn read(reader: &mut Reader) -> Read<Self> {
                    let mut numbers = vec![Reference::read(reader)?.0];
                    while let Some(Reference(next)) =
                        reader.nodes.field(numbers[numbers.len() - 1], 1)?
                    {
                        if numbers.len() == reader.nodes.len() {
                            return Err("a list of boxes cannot have a cycle".into());
                        }
                        numbers.push(next);
                    }
                    let mut next = None;
                    for number in numbers.into_iter().rev() {
                        next =
                            Some(Box::new(ListNode { val: reader.nodes.field(number, 0)?, next }));
                    }
                    next.ok_or_else(String::new)
                }

                fn write(&self, writer: &mut Writer) {
                    let mut pending = Some((self, Reference(writer.new_number())));
                    pending.map(|(_, first)| first).write(writer);
                    while let Some((node, Reference(number))) = pending {
                        pending =
                            node.next.as_ref().map(|next| (next, Reference(writer.new_number())));
                        let next = pending.map(|(_, next)| next);
                        writer.row(
                            number,
                            "ListNode",
                            &[&|to| node.val.write(to), &|to| next.write(to)],
                        );
                    }
                }
            }
        };
    };
}

/// The same for trees.
macro_rules! pass_trees {
    () => {
        const _: () = {
            use crate::harness_json::{Json, Read, Reader, Reference, Writer};
            use std::{cell::RefCell, rc::Rc};

            impl Json for Rc<RefCell<TreeNode>> {
                fn read(reader: &mut Reader) -> Read<Self> {
                    let (Reference(number), nodes) = (Reference::read(reader)?, reader.nodes);
                    let made = nodes.shared.borrow().get(&number).cloned();
                    if let Some(node) = made.and_then(|node| node.downcast().ok()) {
                        return Ok(node);
                    }
                    let node = Rc::new(RefCell::new(TreeNode {
                        val: nodes.field(number, 0)?,
                        left: nodes.field(number, 1)?,
                        right: nodes.field(number, 2)?,
                    }));
                    nodes.shared.borrow_mut().insert(number, node.clone());
                    Ok(node)
                }

                fn write(&self, writer: &mut Writer) {
                    let address = Rc::as_ptr(self) as usize;
                    if !writer.shared.contains_key(&address) {
                        let (number, node) = (writer.new_number(), RefCell::borrow(self));
                        writer.shared.insert(address, number);
                        writer.row(
                            number,
                            "TreeNode",
                            &[&|to| node.val.write(to), &|to| node.left.write(to), &|to| {
                                node.right.write(to)
                            }],
                        );
                    }
                    Reference(writer.shared[&address]).write(writer);
                }
            }
        };
    };
}
