//! Fits a power law and a complexity class to timings.
//!
//! All fitting is done on logarithms, where a time of `c * cost(n)` becomes `ln c + ln cost(n)`. The
//! unknown constant `c` is then only an offset, and the exponent of a power law is a slope.

/// A complexity class.
#[derive(Clone, Copy)]
struct Class {
    name: &'static str,
    /// The logarithm of its cost at a size.
    log_cost: fn(f64) -> f64,
}

const CLASSES: [Class; 8] = [
    Class { name: "O(sqrt n)", log_cost: |n| 0.5 * n.ln() },
    Class { name: "O(n)", log_cost: |n| n.ln() },
    Class { name: "O(n log n)", log_cost: |n| n.ln() + (n + 1.0).ln().ln() },
    Class { name: "O(n sqrt n)", log_cost: |n| 1.5 * n.ln() },
    Class { name: "O(n^2)", log_cost: |n| 2.0 * n.ln() },
    Class { name: "O(n^3)", log_cost: |n| 3.0 * n.ln() },
    Class { name: "O(n^4)", log_cost: |n| 4.0 * n.ln() },
    Class { name: "O(2^n)", log_cost: |n| n * 2f64.ln() },
];
/// An exponent below this is nearer to 0 than to the 0.5 of O(sqrt n), and is reported as O(1).
const CONSTANT_BELOW_EXPONENT: f64 = 0.25;
/// At most this many samples are fitted: those at the largest sizes, where the leading term dominates.
const MOST_SAMPLES: usize = 6;
/// Some power law goes through any two samples, so it takes three to test one.
const FEWEST_SAMPLES: usize = 3;
/// There is no fit if the best class and the power law both [`miss`] by more than this. It is an
/// error in the logarithm of the time, so 0.3 is a factor of about 1.35.
const LARGEST_MISS: f64 = 0.3;

/// A solution's time at one size, without its start-up time.
#[derive(Clone, Copy)]
pub struct Sample {
    pub size: f64,
    pub ms: f64,
}

/// How the time grows with the size.
#[derive(Debug, PartialEq)]
pub struct Fit {
    /// The time is about the size to this power.
    pub exponent: f64,
    /// The name of the complexity class that fits best.
    pub class: &'static str,
    /// The time at the size that was asked about.
    pub projected_ms: f64,
}

/// Fits a curve to samples that are in order of size, and projects it to `target_size`. A time below
/// `noise_ms` is left out, with all those at smaller sizes. The error tells the user why there is no fit.
pub fn fit(samples: &[Sample], noise_ms: f64, target_size: f64) -> Result<Fit, &'static str> {
    let largest_first = samples.iter().rev().copied();
    let samples: Vec<Sample> =
        largest_first.take_while(|sample| sample.ms >= noise_ms).take(MOST_SAMPLES).collect();
    if samples.len() < FEWEST_SAMPLES {
        return Err("the runs are too short to tell");
    }
    let exponent = least_squares_exponent(&samples);
    let class = nearest_class(&samples);
    let miss_of_class = miss(&samples, class.log_cost);
    let miss_of_power_law = miss(&samples, |size| exponent * size.ln());
    if !exponent.is_finite() || miss_of_class.min(miss_of_power_law) > LARGEST_MISS {
        return Err("the runs are too noisy to tell");
    }

    let largest = samples[0];
    let log_cost = class.log_cost;
    let log_projected_ms = largest.ms.ln() + log_cost(target_size) - log_cost(largest.size);
    Ok(Fit {
        exponent,
        class: if exponent < CONSTANT_BELOW_EXPONENT { "O(1)" } else { class.name },
        // An exponential time overflows, and JSON has no infinity.
        projected_ms: log_projected_ms.exp().min(f64::MAX),
    })
}

/// The slope of the line that best fits the logarithm of the time against that of the size.
fn least_squares_exponent(samples: &[Sample]) -> f64 {
    let mean_log_size = mean(samples, |sample| sample.size.ln());
    let mean_log_time = mean(samples, |sample| sample.ms.ln());
    let covariance = mean(samples, |sample| {
        (sample.size.ln() - mean_log_size) * (sample.ms.ln() - mean_log_time)
    });
    let variance = mean(samples, |sample| (sample.size.ln() - mean_log_size).powi(2));
    covariance / variance
}

/// The first of the classes that miss the samples by the least.
fn nearest_class(samples: &[Sample]) -> Class {
    let mut nearest = CLASSES[0];
    for class in CLASSES {
        if miss(samples, class.log_cost).total_cmp(&miss(samples, nearest.log_cost)).is_lt() {
            nearest = class;
        }
    }
    nearest
}

/// The root-mean-square error, in the logarithm of the time, of a cost with its best constant factor.
fn miss(samples: &[Sample], log_cost: impl Fn(f64) -> f64) -> f64 {
    let log_ratio = |sample: Sample| sample.ms.ln() - log_cost(sample.size);
    let log_factor = mean(samples, log_ratio);
    mean(samples, |sample| (log_ratio(sample) - log_factor).powi(2)).sqrt()
}

fn mean(samples: &[Sample], value_of: impl Fn(Sample) -> f64) -> f64 {
    let sum: f64 = samples.iter().map(|&sample| value_of(sample)).sum();
    sum / samples.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOISE_MS: f64 = 1.0;
    const TARGET_SIZE: f64 = 1e5;

    fn fit_of(sizes: &[f64], ms_at: impl Fn(f64) -> f64) -> Result<Fit, &'static str> {
        let samples: Vec<Sample> =
            sizes.iter().map(|&size| Sample { size, ms: ms_at(size) }).collect();
        fit(&samples, NOISE_MS, TARGET_SIZE)
    }

    #[test]
    fn finds_the_exponent_the_class_and_the_projection() {
        let sizes = [10.0, 1e3, 2e3, 4e3, 8e3];
        let quadratic = fit_of(&sizes, |n| n * n / 1e5).unwrap();
        assert!((quadratic.exponent - 2.0).abs() < 1e-9);
        assert!((quadratic.projected_ms - 1e5).abs() < 1e-3);
        assert_eq!(quadratic.class, "O(n^2)");

        let linearithmic = fit_of(&sizes, |n| n * n.ln() / 1e3).unwrap();
        assert_eq!(linearithmic.class, "O(n log n)");

        let exponential = fit_of(&[12.0, 16.0, 20.0, 24.0], |n| n.exp2() / 1e3).unwrap();
        assert_eq!(exponential.class, "O(2^n)");
    }

    #[test]
    fn says_when_it_cannot_tell() {
        let too_short = fit_of(&[1.0, 2.0, 4.0, 8.0], |n| n / 4.0);
        assert_eq!(too_short, Err("the runs are too short to tell"));

        let zigzag = fit_of(&[1.0, 2.0, 3.0, 4.0], |n| if n % 2.0 == 0.0 { 2.0 } else { 20.0 });
        assert_eq!(zigzag, Err("the runs are too noisy to tell"));
    }
}
