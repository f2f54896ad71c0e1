//! Fits a power law and a complexity class to timings.

/// Each class, with the logarithm of its cost at a size.
type Class = (&'static str, fn(f64) -> f64);
const CLASSES: [Class; 8] = [
    ("O(sqrt n)", |n| 0.5 * n.ln()),
    ("O(n)", f64::ln),
    ("O(n log n)", |n| n.ln() + (n + 1.0).ln().ln()),
    ("O(n sqrt n)", |n| 1.5 * n.ln()),
    ("O(n^2)", |n| 2.0 * n.ln()),
    ("O(n^3)", |n| 3.0 * n.ln()),
    ("O(n^4)", |n| 4.0 * n.ln()),
    ("O(2^n)", |n| n * 2f64.ln()),
];
/// Only the largest sizes are used, where the leading term has taken over.
const MOST_POINTS: usize = 6;
/// No class is reported if the best fit's root-mean-square error, in log time, is above this.
const LARGEST_MISS: f64 = 0.3;

#[derive(Debug, PartialEq)]
pub struct Fit {
    pub exponent: f64,
    pub class: &'static str,
    /// The time at the size asked about.
    pub projected_ms: f64,
}

/// Fits a curve and projects it to `size`. Each point is a size and its time without start-up, in
/// order of size. Times below `floor_ms` are left out as noise. The error says why there is no fit.
pub fn fit(points: &[(f64, f64)], floor_ms: f64, size: f64) -> Result<Fit, &'static str> {
    let usable = points.iter().rev().take_while(|&&(_, ms)| ms >= floor_ms).take(MOST_POINTS);
    let points: Vec<(f64, f64)> = usable.map(|&(size, ms)| (size, ms.ln())).collect();
    if points.len() < 3 {
        return Err("the runs are too short to tell");
    }
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(size, time)| of(size, time)).sum::<f64>() / points.len() as f64
    };
    let (middle_size, middle_time) = (mean(&|size, _| size.ln()), mean(&|_, time| time));
    let exponent = mean(&|size, time| (size.ln() - middle_size) * (time - middle_time))
        / mean(&|size, _| (size.ln() - middle_size).powi(2));
    let miss = |cost: &dyn Fn(f64) -> f64| {
        let offset = mean(&|size, time| time - cost(size));
        mean(&|size, time| (time - cost(size) - offset).powi(2)).sqrt()
    };
    let (class, cost) =
        CLASSES.into_iter().min_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1))).unwrap_or(CLASSES[1]);
    if !exponent.is_finite() || miss(&cost).min(miss(&|size| exponent * size.ln())) > LARGEST_MISS {
        return Err("the runs are too noisy to tell");
    }
    let (last_size, last_time) = points[0];
    let class = if exponent < 0.25 { "O(1)" } else { class };
    Ok(Fit {
        exponent,
        class,
        projected_ms: (last_time + cost(size) - cost(last_size)).exp().min(f64::MAX),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(sizes: &[f64], time: impl Fn(f64) -> f64) -> Result<Fit, &'static str> {
        fit(&sizes.iter().map(|&size| (size, time(size))).collect::<Vec<_>>(), 1.0, 1e5)
    }

    #[test]
    fn finds_the_exponent_the_class_and_the_projection() {
        let sizes = [10.0, 1e3, 2e3, 4e3, 8e3];
        let quadratic = timed(&sizes, |n| n * n / 1e5).unwrap();
        assert!(
            (quadratic.exponent - 2.0).abs() < 1e-9 && (quadratic.projected_ms - 1e5).abs() < 1e-3
        );
        assert_eq!(quadratic.class, "O(n^2)");
        assert_eq!(timed(&sizes, |n| n * n.ln() / 1e3).unwrap().class, "O(n log n)");
        assert_eq!(timed(&[12.0, 16.0, 20.0, 24.0], |n| n.exp2() / 1e3).unwrap().class, "O(2^n)");
    }

    #[test]
    fn says_when_it_cannot_tell() {
        assert_eq!(
            timed(&[1.0, 2.0, 4.0, 8.0], |n| n / 4.0),
            Err("the runs are too short to tell")
        );
        assert_eq!(
            timed(&[1.0, 2.0, 3.0, 4.0], |n| if n % 2.0 == 0.0 { 2.0 } else { 20.0 }),
            Err("the runs are too noisy to tell")
        );
    }
}
