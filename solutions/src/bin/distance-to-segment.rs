//! Distance to a Segment: how far is a point from the nearest point of a segment?
//!
//! **Idea.** The nearest point is an end, unless the point lies beside the segment. Two dot
//! products tell which. Beside it, the distance is the height of a parallelogram: its area, the
//! cross product, over its base. All of that is exact in integers, so only the last step rounds.
//!
//! **Complexity.** O(1) time and memory.

use std::error::Error;
use std::io;

type Point = (i64, i64);

fn distance(point: Point, start: Point, end: Point) -> f64 {
    let from = |a: Point, b: Point| (b.0 - a.0, b.1 - a.1);
    let dot = |a: Point, b: Point| a.0 * b.0 + a.1 * b.1;
    let length = |a: Point| (dot(a, a) as f64).sqrt();
    let (along, from_start, from_end) = (from(start, end), from(start, point), from(end, point));
    if dot(along, from_start) <= 0 {
        length(from_start)
    } else if dot(along, from_end) >= 0 {
        length(from_end)
    } else {
        (along.0 * from_start.1 - along.1 * from_start.0).abs() as f64 / length(along)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let n: Vec<i64> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    println!("{:.9}", distance((n[0], n[1]), (n[2], n[3]), (n[4], n[5])));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_walking_along_the_segment() {
        let points: Vec<Point> = (0..16).map(|cell| (cell % 4, cell / 4)).collect();
        for (&start, &end) in points.iter().flat_map(|a| points.iter().map(move |b| (a, b))) {
            for &point in &points {
                let gap = |a: i64, b: i64, p: i64, t: f64| (a - p) as f64 + (b - a) as f64 * t;
                let at = |t| gap(start.0, end.0, point.0, t).hypot(gap(start.1, end.1, point.1, t));
                let nearest = (0..=600).map(|step| at(f64::from(step) / 600.0)).fold(9.0, f64::min);
                assert!((distance(point, start, end) - nearest).abs() < 1e-3);
            }
        }
    }
}
