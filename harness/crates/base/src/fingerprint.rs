//! A 128-bit hash of a value or a file, by which the cache stores things.

use std::fmt;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

const READ_BUFFER_SIZE: usize = 32 << 10;
pub(crate) const HEX_DIGITS: usize = 32;

/// The high and the low half of a 128-bit XXH3 hash. It is written as 32 hexadecimal digits.
///
/// Values are fingerprinted through a derived `Hash`, so a field that is added later is covered
/// unless it is wrapped in [`NotHashed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64, u64);

/// Lets a derived `Hash` feed XXH3, from which all 128 bits can then be taken.
struct WideHasher(Xxh3Default);

impl Hasher for WideHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}

impl Fingerprint {
    /// Fingerprints a value together with the version of the harness, so that two versions never
    /// give the same fingerprint.
    pub fn of(value: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = WideHasher(Xxh3Default::new());
        env!("CARGO_PKG_VERSION").hash(&mut hasher);
        value.hash(&mut hasher);
        Self::from_digest(&hasher.0)
    }

    /// Fingerprints a file's content. Its path and its times do not count.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut hasher = Xxh3Default::new();
        let mut buffer = [0; READ_BUFFER_SIZE];
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(Self::from_digest(&hasher)),
                count => hasher.update(&buffer[..count]),
            }
        }
    }

    /// Fingerprints the text that these pieces make together, in the same way in every version.
    pub(crate) fn of_text<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut hasher = Xxh3Default::new();
        for piece in pieces {
            hasher.update(piece);
        }
        Self::from_digest(&hasher)
    }

    fn from_digest(hasher: &Xxh3Default) -> Self {
        let digest = hasher.digest128();
        let high = (digest >> u64::BITS) as u64;
        let low = digest as u64;
        Self(high, low)
    }

    /// Whether a name has the form in which a fingerprint is written.
    pub fn is_name(name: &str) -> bool {
        name.len() == HEX_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0, self.1)
    }
}

/// A field that is left out of fingerprints because it cannot change a result, such as where
/// something lies or what it is called in a message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NotHashed<T>(pub T);

impl<T> Hash for NotHashed<T> {
    fn hash<H: Hasher>(&self, _state: &mut H) {}
}

impl<T> Deref for NotHashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
