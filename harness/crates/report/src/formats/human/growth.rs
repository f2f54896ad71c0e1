//! The terminal report of `growth`.

use std::fmt::Write;
use std::time::Duration;

use harness_base::units::{Bytes, show_duration};
use harness_model::{Curve, GrowthReport, Point};

use crate::style::{FAINT, STRONG, paint};
use crate::summary::label;

const PLOT_WIDTH: usize = 48;
const PLOT_HEIGHT: usize = 9;
const TABLE_ROWS: usize = 8;

fn time(ms: f64) -> String {
    match ms / 1000.0 {
        seconds @ ..120.0 => show_duration(Duration::from_secs_f64(seconds.max(0.0))),
        seconds @ ..7200.0 => format!("{:.0} min", seconds / 60.0),
        seconds @ ..172_800.0 => format!("{:.0} h", seconds / 3600.0),
        _ => "days".to_owned(),
    }
}

/// The conclusions about a curve, a line each.
pub fn conclusions(curve: &Curve) -> Vec<String> {
    let mut lines = vec![match (curve.time_exponent, &curve.class) {
        (Some(exponent), Some(class)) => {
            format!("time grows as n^{exponent:.2}, nearest to {class}")
        }
        _ => curve.note.clone().unwrap_or_default(),
    }];
    if let Some(ms) = curve.projected_ms {
        let is_measured = curve.points.last().is_some_and(|point| point.size == curve.largest_size);
        let (how, side) = (
            if is_measured { "measured" } else { "projected" },
            if ms > curve.time_limit_ms as f64 { "over" } else { "within" },
        );
        lines.push(format!(
            "at the largest size, {}: {} {how}, {side} the limit of {}",
            curve.largest_size,
            time(ms),
            time(curve.time_limit_ms as f64)
        ));
    }
    lines.extend(curve.stopped.clone());
    lines
}

pub fn last_curve(report: &GrowthReport) -> String {
    let Some((curve, earlier)) = report.solutions.split_last() else { return String::new() };
    let gap = if earlier.is_empty() { "" } else { "\n" };
    let mut text = format!("{gap}{}\n", paint(STRONG, label(&report.problem, &curve.name)));
    let start_up = time(curve.start_up_ms);
    let heading = format!("{:>12}{:>10}{:>11}", "size", "time", "memory");
    _ = writeln!(
        text,
        "{}",
        paint(FAINT, format!("{heading}   time is less {start_up} of start-up"))
    );
    let net = |point: &Point| (point.cpu_ms - curve.start_up_ms).max(0.0);
    for point in &curve.points[curve.points.len().saturating_sub(TABLE_ROWS)..] {
        _ = writeln!(
            text,
            "{:>12}{:>10}{:>11}",
            point.size,
            time(net(point)),
            Bytes::from_kib(point.memory_kib)
        );
    }
    let visible: Vec<(f64, f64)> = curve
        .points
        .iter()
        .rev()
        .map(|point| (point.size as f64, net(point)))
        .take_while(|&(_, ms)| ms >= 0.1)
        .collect();
    if visible.len() >= 3 {
        text += &plot(&visible);
    }
    text + "\n" + &conclusions(curve).iter().map(|line| format!("  {line}\n")).collect::<String>()
}

/// Both axes are logarithmic, so a power law is a straight line.
fn plot(points: &[(f64, f64)]) -> String {
    let range = |of: fn(&(f64, f64)) -> f64| {
        points
            .iter()
            .map(of)
            .fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)))
    };
    let (sizes, times) = (range(|point| point.0), range(|point| point.1));
    let cell = |value: f64, (low, high): (f64, f64), cells: usize| {
        ((value / low).ln() / (high / low).ln().max(1e-9) * (cells - 1) as f64).round() as usize
    };
    let mut rows = vec![vec![' '; PLOT_WIDTH]; PLOT_HEIGHT];
    points.iter().for_each(|&(size, ms)| {
        rows[PLOT_HEIGHT - 1 - cell(ms, times, PLOT_HEIGHT)][cell(size, sizes, PLOT_WIDTH)] = '●'
    });
    let mut text = "\n".to_owned();
    for (index, row) in rows.iter().enumerate() {
        let tick = [(0, times.1), (PLOT_HEIGHT - 1, times.0)]
            .into_iter()
            .find(|&(at, _)| at == index)
            .map(|(_, ms)| time(ms));
        _ = writeln!(
            text,
            "{:>10} │{}",
            tick.unwrap_or_default(),
            String::from_iter(row).trim_end()
        );
    }
    let half = PLOT_WIDTH / 2;
    text + &format!(
        "{:>10} └{}\n{:>12}{:<half$}{:>half$}\n",
        "log-log",
        "─".repeat(PLOT_WIDTH),
        "",
        sizes.0,
        sizes.1
    )
}
