//! LeetCode 206, Reverse Linked List: <https://leetcode.com/problems/reverse-linked-list/>
//!
//! **Idea.** Take nodes off the front of the list and put each on the front of a new one, as
//! dealing a deck onto a pile reverses it. No node is copied.
//!
//! **Complexity.** O(n) time and O(1) extra memory.

impl Solution {
    pub fn reverse_list(mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut reversed = None;
        while let Some(mut node) = head {
            head = std::mem::replace(&mut node.next, reversed);
            reversed = Some(node);
        }
        reversed
    }
}
