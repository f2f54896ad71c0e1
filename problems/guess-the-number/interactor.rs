//! Hides the input's second number, and answers guesses. Called as `interactor INPUT TOUT`.

use std::cmp::Ordering;
use std::process::ExitCode;
use std::{env, fs, io};

const GUESSES: usize = 30;

fn play(largest: u32, hidden: u32) -> Result<(), String> {
    println!("{largest}");
    for line in io::stdin().lines().map_while(Result::ok).take(GUESSES) {
        let guess = line.trim().parse().ok().filter(|guess| (1..=largest).contains(guess));
        match hidden.cmp(&guess.ok_or(format!("`{line}` is not a number from 1 to {largest}"))?) {
            Ordering::Less => println!("lower"),
            Ordering::Greater => println!("higher"),
            Ordering::Equal => {
                println!("correct");
                return Ok(());
            }
        }
    }
    Err(format!("{hidden} was not guessed within {GUESSES} guesses"))
}

fn main() -> ExitCode {
    let input =
        fs::read_to_string(env::args_os().nth(1).expect("an input")).expect("a readable input");
    let numbers: Vec<u32> =
        input.split_whitespace().map(|n| n.parse().expect("a number")).collect();
    let Err(fault) = play(numbers[0], numbers[1]) else { return ExitCode::SUCCESS };
    eprintln!("{fault}");
    ExitCode::from(1)
}
