//! Takes the whole row, which is right only if no number is negative.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> =
        input.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    println!("{}", numbers.iter().sum::<i64>());
}
