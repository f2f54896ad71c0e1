//! The terminal report of `growth`: for each solution, a table and a plot of its time by the size
//! of the input, and what follows from them.

use std::fmt::Write;

use harness_base::text::visible;
use harness_base::units::Bytes;
use harness_model::{Curve, GrowthReport, Point};

use crate::style::{FAINT, STRONG, paint};
use crate::summary::label;
use crate::usage::show_milliseconds;

/// The table shows only this many of the largest sizes.
const TABLE_ROWS: usize = 8;

/// The size of the plot, in characters.
const PLOT_WIDTH: usize = 48;
const PLOT_HEIGHT: usize = 9;

/// Shorter times are left out of the plot, whose logarithmic axis has no place for 0.
const LEAST_PLOTTED_MS: f64 = 0.1;

/// No plot is drawn of fewer points than this.
const FEWEST_PLOTTED_POINTS: usize = 3;

/// Units of time, in seconds.
const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;

/// The report on the solution that was measured last.
pub(super) fn last_curve(report: &GrowthReport) -> String {
    let Some((curve, earlier_curves)) = report.solutions.split_last() else {
        return String::new();
    };
    let mut text = String::new();
    if !earlier_curves.is_empty() {
        text.push('\n');
    }
    _ = writeln!(text, "{}", paint(STRONG, label(&report.problem, &curve.name)));
    text += &table(curve);
    let points = points_to_plot(curve);
    if points.len() >= FEWEST_PLOTTED_POINTS {
        text += &plot(&points);
    }
    text.push('\n');
    for line in conclusions(curve) {
        _ = writeln!(text, "  {line}");
    }
    text
}

/// Lines that say how the time grows, how it compares with the limit at the largest size, and why
/// the measuring stopped if a run failed.
pub(crate) fn conclusions(curve: &Curve) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(exponent) = curve.time_exponent
        && let Some(class) = &curve.class
    {
        lines.push(format!("time grows as n^{exponent:.2}, nearest to {class}"));
    } else {
        lines.push(curve.note.clone().unwrap_or_default());
    }
    if let Some(shape) = &curve.shape {
        lines.push(format!("the slowest shape that was found is {}", visible(shape)));
    }
    if !curve.is_bound_known {
        lines.push(describe_unknown_bound(curve));
    } else if let Some(ms) = curve.projected_ms {
        lines.push(describe_largest_size(curve, ms));
    }
    if let Some(reason) = &curve.stopped {
        lines.push(reason.clone());
    }
    lines
}

/// Says where the limit breaks, for the user to compare with the statement.
fn describe_unknown_bound(curve: &Curve) -> String {
    let limit = show_time(curve.time_limit_ms as f64);
    let finding = match curve.limit_breaks_at {
        Some(size) => format!("the limit of {limit} breaks at a size of about {}", roughly(size)),
        None => format!("the measuring ended at size {}", curve.largest_size),
    };
    format!("the largest legal size is not known; {finding}")
}

/// Keeps two significant digits.
fn roughly(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(1).ilog10().saturating_sub(1));
    number / unit * unit
}

/// Compares `ms`, the time at the largest legal size, with the limit.
fn describe_largest_size(curve: &Curve, ms: f64) -> String {
    let size = curve.largest_size;
    let is_measured = curve.points.last().is_some_and(|point| point.size == size);
    let how = if is_measured { "measured" } else { "projected" };
    let limit_ms = curve.time_limit_ms as f64;
    let side = if ms > limit_ms { "over" } else { "within" };
    let time = show_time(ms);
    let limit = show_time(limit_ms);
    format!("at the largest size, {size}: {time} {how}, {side} the limit of {limit}")
}

/// Shows a time in a unit that suits it, since a projected time may be very long. Minutes, hours and
/// days are each used from two of them up.
fn show_time(ms: f64) -> String {
    let seconds = ms / 1000.0;
    if seconds < 2.0 * MINUTE {
        show_milliseconds(ms)
    } else if seconds < 2.0 * HOUR {
        format!("{:.0} min", seconds / MINUTE)
    } else if seconds < 2.0 * DAY {
        format!("{:.0} h", seconds / HOUR)
    } else {
        "days".to_owned()
    }
}

fn ms_without_start_up(curve: &Curve, point: &Point) -> f64 {
    (point.cpu_ms - curve.start_up_ms).max(0.0)
}

fn table(curve: &Curve) -> String {
    let titles = table_row("size", "time", "memory");
    let heading = format!("{titles}   time is less {} of start-up", show_time(curve.start_up_ms));
    let mut text = paint(FAINT, heading) + "\n";
    let first_shown = curve.points.len().saturating_sub(TABLE_ROWS);
    for point in &curve.points[first_shown..] {
        let size = point.size.to_string();
        let time = show_time(ms_without_start_up(curve, point));
        let memory = Bytes::from_kib(point.memory_kib).to_string();
        _ = writeln!(text, "{}", table_row(&size, &time, &memory));
    }
    text
}

fn table_row(size: &str, time: &str, memory: &str) -> String {
    format!("{size:>12}{time:>10}{memory:>11}")
}

struct PlotPoint {
    size: f64,
    ms: f64,
}

/// The points from the largest size down, until one is too fast to plot.
fn points_to_plot(curve: &Curve) -> Vec<PlotPoint> {
    curve
        .points
        .iter()
        .rev()
        .map(|point| PlotPoint { size: point.size as f64, ms: ms_without_start_up(curve, point) })
        .take_while(|point| point.ms >= LEAST_PLOTTED_MS)
        .collect()
}

/// A logarithmic axis, with `low` in its first cell and `high` in its last.
struct LogAxis {
    low: f64,
    high: f64,
    cells: usize,
}

impl LogAxis {
    /// Stands in for the length of an axis whose values are all equal, to avoid a division by zero.
    const LEAST_SPAN: f64 = 1e-9;

    fn spanning(values: impl Iterator<Item = f64>, cells: usize) -> Self {
        let mut axis = Self { low: f64::MAX, high: 0.0, cells };
        for value in values {
            axis.low = axis.low.min(value);
            axis.high = axis.high.max(value);
        }
        axis
    }

    fn cell_of(&self, value: f64) -> usize {
        let span = (self.high / self.low).ln().max(Self::LEAST_SPAN);
        let share = (value / self.low).ln() / span;
        (share * (self.cells - 1) as f64).round() as usize
    }
}

/// Draws time against size. Both axes are logarithmic, so a power law is a straight line.
fn plot(points: &[PlotPoint]) -> String {
    let sizes = LogAxis::spanning(points.iter().map(|point| point.size), PLOT_WIDTH);
    let times = LogAxis::spanning(points.iter().map(|point| point.ms), PLOT_HEIGHT);
    // Row 0 is the lowest.
    let mut rows = [[' '; PLOT_WIDTH]; PLOT_HEIGHT];
    for point in points {
        rows[times.cell_of(point.ms)][sizes.cell_of(point.size)] = '●';
    }

    let mut text = "\n".to_owned();
    for (height, row) in rows.iter().enumerate().rev() {
        let tick = if height == PLOT_HEIGHT - 1 {
            show_time(times.high)
        } else if height == 0 {
            show_time(times.low)
        } else {
            String::new()
        };
        let dots: String = row.iter().collect();
        _ = writeln!(text, "{tick:>10} │{}", dots.trim_end());
    }
    _ = writeln!(text, "{:>10} └{}", "log-log", "─".repeat(PLOT_WIDTH));
    let half = PLOT_WIDTH / 2;
    _ = writeln!(text, "{:>10}  {:<half$}{:>half$}", "", sizes.low, sizes.high);
    text
}
