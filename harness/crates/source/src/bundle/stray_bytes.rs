//! Carries the bytes of a source that are not UTF-8 through the bundlers, which work on text.
//!
//! Nothing says which code page such bytes are in, so they are never decoded. Each has a *stand-in*,
//! which is one of Unicode's last characters for private use, and the finished bundle gets it back.

/// The stand-in of a byte has this number plus the byte.
const FIRST_STAND_IN: u32 = 0x10_FE00;

/// The text of a source, with a stand-in for each byte that is not UTF-8.
pub fn to_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if byte_behind(character).is_some() {
                // The source has a stand-in of its own, which must come back as it is.
                text.extend(character.to_string().bytes().filter_map(stand_in_for));
            } else {
                text.push(character);
            }
        }
        text.extend(chunk.invalid().iter().copied().filter_map(stand_in_for));
    }
    text
}

/// Undoes [`to_text`].
pub fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match byte_behind(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.to_string().bytes()),
        }
    }
    bytes
}

fn stand_in_for(byte: u8) -> Option<char> {
    char::from_u32(FIRST_STAND_IN + u32::from(byte))
}

fn byte_behind(character: char) -> Option<u8> {
    let offset = u32::from(character).checked_sub(FIRST_STAND_IN)?;
    u8::try_from(offset).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back() {
        let every_byte: Vec<u8> = (0..=u8::MAX).collect();
        for bytes in [&every_byte[..], "가\u{10FE41}\u{10FECD}".as_bytes(), b"\xf4\x8f\xb8"] {
            assert_eq!(to_bytes(&to_text(bytes)), bytes);
        }
    }
}
