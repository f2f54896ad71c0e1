//! LeetCode 155, Min Stack: <https://leetcode.com/problems/min-stack/>
//!
//! **Idea.** What lies below an element never changes while that element is on the stack. So
//! store with each value the minimum up to it, and a pop uncovers the older minimum by itself.
//!
//! **Complexity.** O(1) time a call, and O(n) memory.

struct MinStack {
    /// Each value, with the least of it and all below it.
    entries: Vec<(i32, i32)>,
}

impl MinStack {
    fn new() -> Self {
        Self { entries: Vec::new() }
    }

    fn push(&mut self, value: i32) {
        let least = self.entries.last().map_or(value, |&(_, least)| least.min(value));
        self.entries.push((value, least));
    }

    fn pop(&mut self) {
        self.entries.pop();
    }

    fn top(&self) -> i32 {
        self.entries[self.entries.len() - 1].0
    }

    fn get_min(&self) -> i32 {
        self.entries[self.entries.len() - 1].1
    }
}
