//! Guesses whether a line of source means its arithmetic to wrap, as a hash or a random generator does.

/// A name that contains one of these is that of a hash or of a generator's state.
const TELLING_PARTS: [&str; 5] = ["hash", "seed", "rng", "rand", "mix"];
/// These are too short to tell anything, unless the variable is updated from itself.
const SHORT_NAMES: [&str; 7] = ["h", "h1", "h2", "ha", "hh", "hs", "hsh"];
const TYPES: [&str; 7] = ["i32", "i64", "u32", "u64", "usize", "int", "long"];
/// The bases of hashes are odd, and at least this large.
const SMALLEST_BASE: u64 = 29;

/// `source` is the whole text that the line is from.
pub fn means_to_wrap(line: &str, source: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line).to_ascii_lowercase();
    // A line that takes a remainder means to keep its numbers exact.
    if code.contains('%') {
        return false;
    }
    let words = words_of(&code);
    if words.iter().any(|word| TELLING_PARTS.iter().any(|part| word.contains(part))) {
        return true;
    }
    if !code.contains('*') && !code.contains("<<") {
        return false;
    }
    if code.contains('^') {
        return true;
    }
    let Some(updated) = updated_variable(&code) else { return false };
    let source = source.to_ascii_lowercase();
    let source_words = words_of(&source);
    SHORT_NAMES.contains(&updated)
        || source.contains("hash")
        || words
            .iter()
            .any(|&word| is_base(word) || (word != updated && names_a_base(word, &source_words)))
}

fn is_base(word: &str) -> bool {
    let digits = word.trim_end_matches(['l', 'u']).replace('_', "");
    digits.parse().is_ok_and(|number: u64| number >= SMALLEST_BASE && number % 2 == 1)
}

/// Whether a name is followed by a base where it first occurs, as in `B = 131` or `B: i64 = 131`.
fn names_a_base(name: &str, source_words: &[&str]) -> bool {
    if !name.starts_with(char::is_alphabetic) || TYPES.contains(&name) {
        return false;
    }
    let mut rest = source_words.iter().skip_while(|&&word| word != name).skip(1);
    rest.find(|word| !TYPES.contains(word)).is_some_and(|word| is_base(word))
}

/// The variable that the line's last assignment multiplies, such as the `h` of `h[i] = h[i - 1] * B + c`.
fn updated_variable(code: &str) -> Option<&str> {
    let (target, value) = code.rsplit_once('=')?;
    let name = *words_of(without_index(target)).last()?;
    let is_updated = target.ends_with('*') || words_of(value).contains(&name);
    if is_updated { Some(name) } else { None }
}

/// `h` for `h[i + 1]`.
fn without_index(target: &str) -> &str {
    let mut rest = target.trim_end_matches([' ', '*', '+']);
    while rest.ends_with(']')
        && let Some(start) = rest.rfind('[')
    {
        rest = &rest[..start];
    }
    rest
}

fn words_of(code: &str) -> Vec<&str> {
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::means_to_wrap;

    #[test]
    fn hashes_and_random_generators_mean_to_wrap() {
        for line in [
            "h = h * BASE + c;",
            "for (int i = 0; i < n; i++) h[i + 1] = h[i] * B + s[i];",
            "x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;",
            "state = state * 6364136223846793005LL + 1;",
            "key = key * 131 + a[i];",
            "total_hash += weight[i];",
        ] {
            assert!(means_to_wrap(line, ""), "{line}");
        }
        assert!(means_to_wrap("pw[i] = pw[i - 1] * B;", "// a rolling hash"));
        for constant in ["const long long B = 1000003;", "#define B 131", "const B: i64 = 37;"] {
            assert!(means_to_wrap("x = x * B + s[i];", constant), "{constant}");
        }
        assert!(!means_to_wrap("x = x * B + s[i];", "const int B = 10, N = 200005;"));
    }

    #[test]
    fn ordinary_arithmetic_does_not() {
        for line in [
            "sum += a[i];",
            "area += h * w;",
            "value = value * 10 + digit;",
            "for (int i = 1; i <= n; i++) factorial *= i;",
            "h = (h * 131 + c) % MOD;",
            "int pairs = n * (n - 1) / 2; // no hash needed",
        ] {
            assert!(!means_to_wrap(line, ""), "{line}");
        }
    }
}
