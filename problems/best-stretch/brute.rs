//! Adds up every stretch.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> =
        input.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    let stretches = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
    println!("{}", stretches.map(|stretch| stretch.iter().sum::<i64>()).max().unwrap());
}
