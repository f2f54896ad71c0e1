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

/// Implements `Json` for lists and trees. It is a macro so that `ListNode` and `TreeNode` mean the
/// solution's own types if it defines any.
macro_rules! pass_nodes {
    () => {
        const _: () = {
            use crate::harness_json::{Json, Read, Reader};
            use std::{cell::RefCell, collections::VecDeque, iter::successors, rc::Rc};

            impl Json for Option<Box<ListNode>> {
                fn read(reader: &mut Reader) -> Read<Self> {
                    Ok(Vec::read(reader)?
                        .into_iter()
                        .rfold(None, |next, val| Some(Box::new(ListNode { val, next }))))
                }

                fn write(&self, out: &mut String) {
                    successors(self.as_ref(), |node| node.next.as_ref())
                        .map(|node| node.val)
                        .collect::<Vec<_>>()
                        .write(out);
                }
            }

            impl Json for Option<Rc<RefCell<TreeNode>>> {
                fn read(reader: &mut Reader) -> Read<Self> {
                    let node =
                        |val| Rc::new(RefCell::new(TreeNode { val, left: None, right: None }));
                    let mut nodes =
                        Vec::<Option<i32>>::read(reader)?.into_iter().map(|val| val.map(node));
                    let root = nodes.next().flatten();
                    let mut parents: VecDeque<_> = root.iter().cloned().collect();
                    while let Some(parent) = parents.pop_front() {
                        let parent = &mut *parent.borrow_mut();
                        (parent.left, parent.right) =
                            (nodes.next().flatten(), nodes.next().flatten());
                        parents.extend(parent.left.iter().chain(&parent.right).cloned());
                    }
                    if nodes.flatten().next().is_some() {
                        Err("the tree has a value with no parent".into())
                    } else {
                        Ok(root)
                    }
                }

                fn write(&self, out: &mut String) {
                    let (mut values, mut pending) = (Vec::new(), VecDeque::from([self.clone()]));
                    while let Some(node) = pending.pop_front() {
                        values.push(node.as_ref().map(|node| node.borrow().val));
                        pending.extend(node.iter().flat_map(|node| {
                            [node.borrow().left.clone(), node.borrow().right.clone()]
                        }));
                        assert!(values.len() < 10_000_000, "the result has a cycle");
                    }
                    values.truncate(
                        values.iter().rposition(Option::is_some).map_or(0, |last| last + 1),
                    );
                    values.write(out);
                }
            }
        };
    };
}
