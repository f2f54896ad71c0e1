//! Checks a table's keys against the fields of the structs that it will be read into.
//!
//! Serde's own check cannot offer the nearest spelling, take `_` for `-`, or share one table
//! between two structs.

use std::mem;

use anyhow::{Result, bail};
use harness_base::text::suggest;
use serde::de::value::Error;
use serde::de::{Deserialize, Deserializer, Error as _, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::files::TomlFile;

/// Readies a table for serde, by spelling each key with `-` and turning each float into a string.
/// It fails at a key that is not `known`, or is set twice, as by `time_limit` and `time-limit`.
pub fn normalise(file: &TomlFile, table: &mut DeTable<'_>, known: &[&'static str]) -> Result<()> {
    // For each key so far, this has its known name and the spelling that the file has.
    let mut spellings = Vec::new();
    for (key, mut value) in mem::take(table) {
        let hyphenated = key.get_ref().replace('_', "-");
        let Some(&name) = known.iter().find(|&&name| name == hyphenated) else {
            let suggestion = suggest(&hyphenated, known.iter().copied());
            bail!("{}: unknown key `{key}`{suggestion}", file.place(key.span()));
        };
        if let Some((_, spelling)) = spellings.iter().find(|(earlier, _)| *earlier == name) {
            return Err(file.error(key.span(), format!("it was already set as `{spelling}`")));
        }
        float_to_string(value.get_mut());
        table.insert(Spanned::new(key.span(), name.into()), value);
        spellings.push((name, key));
    }
    Ok(())
}

/// Replaces a float by its text as it is written, so that `title = 2.10` is not read as `2.1`.
fn float_to_string(value: &mut DeValue<'_>) {
    if let DeValue::Float(number) = value {
        let written = number.as_str().to_owned();
        *value = DeValue::String(written.into());
    }
}

/// The table under a key. It is `None` if the key is absent, or has another kind of value.
pub fn subtable<'a, 'i>(table: &'a mut DeTable<'i>, key: &str) -> Option<&'a mut DeTable<'i>> {
    let value = table.get_mut(key)?;
    match value.get_mut() {
        DeValue::Table(inner) => Some(inner),
        _ => None,
    }
}

/// The keys of a struct that derives `Deserialize`, in the order of its fields.
pub fn keys_of<'de, T: Deserialize<'de>>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    // This always fails, but only after the struct has told the recorder its keys.
    _ = T::deserialize(KeyRecorder { keys: &mut keys });
    keys
}

/// A deserializer that notes which keys a struct asks it for, and then fails.
struct KeyRecorder<'a> {
    keys: &'a mut &'static [&'static str],
}

impl<'de> Deserializer<'de> for KeyRecorder<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.keys = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, Error> {
        Err(Error::custom("there is no value"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
