impl Solution {
    pub fn extend(values: &mut Vec<i32>, last: i32) {
        values.push(last);
    }
}
