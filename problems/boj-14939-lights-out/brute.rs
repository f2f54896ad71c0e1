//! A reference that shares no idea with the solution: each bulb is an equation over GF(2) in the
//! 100 presses, and Gauss-Jordan elimination gives the one solution that a 10x10 board has.

const CELLS: usize = 100;

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let bulbs = input.chars().filter(|c| !c.is_whitespace());
    let near = |a: usize, b: usize| (a / 10).abs_diff(b / 10) + (a % 10).abs_diff(b % 10) <= 1;
    // A bit for each press that toggles the bulb, and above them a bit for whether it is lit.
    let equation = |(bulb, state)| {
        (0..CELLS)
            .filter(|&press| near(bulb, press))
            .fold(u128::from(state == 'O') << CELLS, |bits, press| bits | (1 << press))
    };
    let mut equations: Vec<u128> = bulbs.enumerate().map(equation).collect();
    for press in 0..CELLS {
        let has_press = |equation: u128| (equation >> press) & 1 == 1;
        let pivot = (press..CELLS).find(|&row| has_press(equations[row])).expect("full rank");
        equations.swap(press, pivot);
        for row in (0..CELLS).filter(|&row| row != press) {
            if has_press(equations[row]) {
                equations[row] ^= equations[press];
            }
        }
    }
    println!("{}", equations.iter().map(|equation| equation >> CELLS).sum::<u128>());
    Ok(())
}
