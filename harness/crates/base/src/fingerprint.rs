//! A short stand-in for any value, by which things are stored.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;
use std::{fmt, str};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

/// Values are fingerprinted through a derived `Hash`, so a field that is added later is covered
/// unless it says [`NotHashed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64, u64);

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
    /// Two versions of the harness never give the same fingerprint.
    pub fn of(value: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = WideHasher(Xxh3Default::new());
        (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
        Self::from_digest(&hasher.0)
    }

    /// Fingerprints a file's content, wherever the file lies.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher, mut buffer) =
            (File::open(path)?, Xxh3Default::new(), [0; 32 << 10]);
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(Self::from_digest(&hasher)),
                count => hasher.update(&buffer[..count]),
            }
        }
    }

    fn from_digest(hasher: &Xxh3Default) -> Self {
        let digest = hasher.digest128();
        Self((digest >> 64) as u64, digest as u64)
    }

    /// Whether a name has the form in which a fingerprint is written.
    pub fn is_name(name: &str) -> bool {
        name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0, self.1)
    }
}

/// A field that cannot change a result, such as where something lies or what it is called in a
/// message.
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
