//! Prints the results as a Markdown table.

use crate::measure::Figures;

/// The bound that the ratio of a measurement to its baseline should meet.
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

pub fn print_header() {
    println!("| Work | Measured | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|");
}

/// Prints one row of the table, and marks a target that was missed.
pub fn print_row(work: &str, figures: Figures, unit: &str, target: Target) {
    let Figures { measured, baseline } = figures;
    let ratio = measured / baseline;
    let target = match target {
        Target::AtMost(most) => target_cell(most, ratio <= most),
        Target::AtLeast(least) => target_cell(least, ratio >= least),
        Target::None => String::new(),
    };
    // The other units count things, such as bugs or runs.
    let digits = if matches!(unit, "ms" | "MB") { 1 } else { 0 };
    println!(
        "| {work} | {measured:.digits$} {unit} | {baseline:.digits$} {unit} | {ratio:.2} | {target} |"
    );
}

fn target_cell(bound: f64, is_met: bool) -> String {
    if is_met { format!("{bound:.2}") } else { format!("{bound:.2}, **missed**") }
}
