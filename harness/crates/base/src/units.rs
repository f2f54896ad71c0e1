//! Sizes and durations, read and written with their units.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Duration;

/// An amount of memory or output. As on the judges, 1 MB is 2^20 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn from_kib(kib: u64) -> Self {
        Self(kib.saturating_mul(1 << 10))
    }

    pub const fn from_mb(mb: u64) -> Self {
        Self(mb.saturating_mul(1 << 20))
    }

    pub const fn kib(self) -> u64 {
        self.0 >> 10
    }

    pub fn mb(self) -> f64 {
        self.0 as f64 / f64::from(1 << 20)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            0..1024 => format!("{} B", self.0),
            1024..1_048_576 => format!("{} KB", self.kib()),
            _ if self.0.is_multiple_of(1 << 20) && self.mb() >= 10.0 => format!("{} MB", self.mb()),
            _ => format!("{:.1} MB", self.mb()),
        })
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

const LONGEST_TIME: Duration = Duration::from_secs(24 * 3600);
const LARGEST_SIZE: Bytes = Bytes::from_mb(1 << 20);

/// Reads `500ms`, `1.5s`, `2m`, or a number of seconds up to 60.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let unreadable = || format!("`{text}` is not a time; write it like `2s` or `500ms`");
    let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
    let seconds = match unit.as_str() {
        "" if number > 60.0 => {
            return Err(format!("`{text}` needs its unit: `{number}ms` or `{number}s`"));
        }
        "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
        "ms" | "msec" => number / 1000.0,
        "m" | "min" => number * 60.0,
        _ => return Err(unreadable()),
    };
    Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|&time| time <= LONGEST_TIME)
        .ok_or_else(|| format!("`{text}` is longer than a day"))
}

/// Like [`parse_duration`], but refuses less than 1 ms, which no program could meet.
pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
    let time = parse_duration(text)?;
    if time < Duration::from_millis(1) {
        return Err(format!("`{text}` is less than 1 ms"));
    }
    Ok(time)
}

/// Reads `256MB`, `64 KiB`, `1G`, or a number of MB.
pub fn parse_size(text: &str) -> Result<Bytes, String> {
    let unreadable = || format!("`{text}` is not a size; write it like `256MB`");
    let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
    let shift = match unit.as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return Err(unreadable()),
    };
    match Bytes((number * f64::from(1 << shift)) as u64) {
        Bytes(0) => Err(format!("`{text}` is less than one byte")),
        size if size > LARGEST_SIZE => Err(format!("`{text}` is more than 1024 GB")),
        size => Ok(size),
    }
}

/// Reads a multiplier for time limits.
pub fn parse_factor(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|factor| (0.001..=1000.0).contains(factor))
        .ok_or_else(|| format!("`{text}` is not a number from 0.001 to 1000"))
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    let number: f64 = number.trim().parse().ok()?;
    (number >= 0.0).then_some((number, unit))
}

/// Writes a time as people say it: `0.4 ms`, `12 ms`, `1.25 s`.
pub fn show_duration(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1000.0;
    if ms < 0.95 {
        format!("{ms:.1} ms")
    } else if ms < 999.5 {
        format!("{ms:.0} ms")
    } else {
        format!("{} s", (ms / 10.0).round() / 100.0)
    }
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
