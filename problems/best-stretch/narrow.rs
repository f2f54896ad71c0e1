//! The right idea in 32 bits, which large numbers overflow.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> =
        input.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    let (mut ending_here, mut best) = (0i32, i32::MIN);
    for number in numbers {
        ending_here = number.max(ending_here.wrapping_add(number));
        best = best.max(ending_here);
    }
    println!("{best}");
}
