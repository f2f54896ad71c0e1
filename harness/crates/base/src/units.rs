//! Sizes and durations, read and written with their units.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::time::Duration;

const KB: u64 = 1 << 10;
const MB: u64 = 1 << 20;
const GB: u64 = 1 << 30;

// The parsers refuse a size, a time or a factor that is outside these bounds.
const LARGEST_SIZE: Bytes = Bytes(1024 * GB);
const LONGEST_TIME: Duration = Duration::from_hours(24);
const SHORTEST_TIME_LIMIT: Duration = Duration::from_millis(1);
const ALLOWED_FACTORS: RangeInclusive<f64> = 0.001..=1000.0;

/// The largest time that may be written with no unit. A larger one is refused, because `1000` may
/// well mean milliseconds.
const MOST_BARE_SECONDS: f64 = 60.0;
/// From this size on, a whole number of MB is shown without its `.0`.
const LEAST_SHOWN_WHOLE: u64 = 10 * MB;

/// An amount of memory or output. As on the judges, 1 MB is 2^20 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub u64);

impl Bytes {
    /// So many times 2^10 bytes.
    pub const fn from_kib(kib: u64) -> Self {
        Self(kib.saturating_mul(KB))
    }

    /// So many times 2^20 bytes.
    pub const fn from_mb(mb: u64) -> Self {
        Self(mb.saturating_mul(MB))
    }

    /// The size in units of 2^10 bytes, rounded down.
    pub const fn kib(self) -> u64 {
        self.0 / KB
    }

    /// The size in units of 2^20 bytes.
    pub fn mb(self) -> f64 {
        self.0 as f64 / MB as f64
    }
}

/// Writes a size as people say it: `5 B`, `2 KB`, `2.0 MB`, `256 MB`.
impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0;
        let text = if bytes < KB {
            format!("{bytes} B")
        } else if bytes < MB {
            format!("{} KB", self.kib())
        } else if bytes >= LEAST_SHOWN_WHOLE && bytes.is_multiple_of(MB) {
            format!("{} MB", self.mb())
        } else {
            format!("{:.1} MB", self.mb())
        };
        f.pad(&text)
    }
}

/// A multiplier. Unlike a bare `f64`, it can be hashed, as it is never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor(pub f64);

impl Eq for Factor {}

impl Hash for Factor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// Reads `500ms`, `1.5s`, `2m`, or a bare number of seconds up to 60. The error is for the user.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let unreadable = || format!("`{text}` is not a time; write it like `2s` or `500ms`");
    let Quantity { number, unit } = Quantity::parse(text).ok_or_else(unreadable)?;
    if unit.is_empty() && number > MOST_BARE_SECONDS {
        return Err(format!("`{text}` needs its unit: `{number}ms` or `{number}s`"));
    }
    let seconds = match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
        "ms" | "msec" => number / 1000.0,
        "m" | "min" => number * 60.0,
        _ => return Err(unreadable()),
    };
    match Duration::try_from_secs_f64(seconds) {
        Ok(time) if time <= LONGEST_TIME => Ok(time),
        _ => Err(format!("`{text}` is longer than a day")),
    }
}

/// Like [`parse_duration`], but refuses less than 1 ms, which no program could meet.
pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
    let time = parse_duration(text)?;
    if time < SHORTEST_TIME_LIMIT {
        return Err(format!("`{text}` is less than 1 ms"));
    }
    Ok(time)
}

/// Reads `256MB`, `64 KiB`, `1G`, or a bare number of MB. The error is for the user.
pub fn parse_size(text: &str) -> Result<Bytes, String> {
    let unreadable = || format!("`{text}` is not a size; write it like `256MB`");
    let Quantity { number, unit } = Quantity::parse(text).ok_or_else(unreadable)?;
    let bytes_per_unit = match unit.as_str() {
        "b" => 1,
        "k" | "kb" | "kib" => KB,
        "" | "m" | "mb" | "mib" => MB,
        "g" | "gb" | "gib" => GB,
        _ => return Err(unreadable()),
    };
    let size = Bytes((number * bytes_per_unit as f64) as u64);
    if size == Bytes(0) {
        return Err(format!("`{text}` is less than one byte"));
    }
    if size > LARGEST_SIZE {
        return Err(format!("`{text}` is more than 1024 GB"));
    }
    Ok(size)
}

/// Reads a multiplier for time limits. The error is for the user.
pub fn parse_factor(text: &str) -> Result<f64, String> {
    match text.trim().parse() {
        Ok(factor) if ALLOWED_FACTORS.contains(&factor) => Ok(factor),
        _ => Err(format!("`{text}` is not a number from 0.001 to 1000")),
    }
}

/// A number that is not negative, and the letters that were written after it.
struct Quantity {
    number: f64,
    /// The unit in lower case. It is empty for a bare number.
    unit: String,
}

impl Quantity {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let before_unit = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = text[before_unit.len()..].to_ascii_lowercase();
        let number: f64 = before_unit.trim().parse().ok()?;
        if number >= 0.0 { Some(Self { number, unit }) } else { None }
    }
}

/// Writes a time as people say it: `0.4 ms`, `12 ms`, `1.25 s`.
pub fn show_duration(time: Duration) -> String {
    /// From here on, a time would be shown as `1.0 ms`.
    const ROUNDS_TO_ONE_MS: f64 = 0.95;
    /// From here on, a time would be shown as `1000 ms`.
    const ROUNDS_TO_ONE_SECOND: f64 = 999.5;

    let ms = time.as_secs_f64() * 1000.0;
    if ms < ROUNDS_TO_ONE_MS {
        format!("{ms:.1} ms")
    } else if ms < ROUNDS_TO_ONE_SECOND {
        format!("{ms:.0} ms")
    } else {
        let hundredths = (ms / 10.0).round();
        format!("{} s", hundredths / 100.0)
    }
}

/// A duration in milliseconds, with the whole microseconds as its fraction.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_or_without_a_unit() {
        for (text, ms) in
            [("1s", 1000), ("500 MS", 500), ("1.5", 1500), ("60", 60_000), ("2m", 120_000)]
        {
            assert_eq!(parse_time_limit(text), Ok(Duration::from_millis(ms)));
        }
    }

    #[test]
    fn doubtful_times_are_refused() {
        assert!(parse_time_limit("1000").unwrap_err().contains("`1000ms`"));
        for text in ["", "s", "0", "-1", "nan", "inf", "1e99s", "1 fortnight", "1,5"] {
            assert!(parse_time_limit(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary_and_default_to_mb() {
        for (text, bytes) in
            [("256", 256 << 20), ("64 kib", 64 << 10), ("1.5GB", 3 << 29), ("9B", 9)]
        {
            assert_eq!(parse_size(text), Ok(Bytes(bytes)));
        }
        for text in ["0", "-5", "lots", "268435456", "1TB"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn values_are_shown_briefly() {
        let times = [400, 12_300, 999_700, 1_254_000].map(Duration::from_micros);
        assert_eq!(times.map(show_duration), ["0.4 ms", "12 ms", "1 s", "1.25 s"]);
        let sizes = [Bytes(5), Bytes(2048), Bytes::from_mb(2), Bytes::from_mb(256)];
        assert_eq!(sizes.map(|size| size.to_string()), ["5 B", "2 KB", "2.0 MB", "256 MB"]);
    }
}
