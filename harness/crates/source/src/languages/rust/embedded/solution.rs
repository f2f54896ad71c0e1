// A sample, for linting. The harness generates this file, which brings in the user's source.
impl Solution {
    pub fn extend(values: &mut Vec<i32>, last: i32) -> usize {
        values.push(last);
        values.len()
    }
}

pass_lists!();
pass_trees!();
