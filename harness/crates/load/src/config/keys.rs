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

/// Spells each key with `-`, and fails at one that is unknown or is set twice.
pub fn normalise(file: &TomlFile, table: &mut DeTable<'_>, known: &[&'static str]) -> Result<()> {
    let mut written_as = Vec::new();
    for (key, mut value) in mem::take(table) {
        let spelled = key.get_ref().replace('_', "-");
        let Some(&name) = known.iter().find(|&&name| name == spelled) else {
            let nearest = suggest(&spelled, known.iter().copied());
            bail!("{}: unknown key `{key}`{nearest}", file.place(key.span()));
        };
        if let Some((_, first)) = written_as.iter().find(|(other, _)| *other == name) {
            return Err(file.error(key.span(), format!("it was already set as `{first}`")));
        }
        // A float keeps its spelling, so that `title = 2.10` is not read as `2.1`.
        if let DeValue::Float(number) = value.get_ref() {
            *value.get_mut() = DeValue::String(number.as_str().to_owned().into());
        }
        table.insert(Spanned::new(key.span(), name.into()), value);
        written_as.push((name, key));
    }
    Ok(())
}

/// The table under a key, if there is one.
pub fn subtable<'a, 'i>(table: &'a mut DeTable<'i>, key: &str) -> Option<&'a mut DeTable<'i>> {
    match table.get_mut(key)?.get_mut() {
        DeValue::Table(inner) => Some(inner),
        _ => None,
    }
}

/// The keys of a struct that derives `Deserialize`.
pub fn keys_of<'de, T: Deserialize<'de>>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    _ = T::deserialize(KeyRecorder(&mut keys));
    keys
}

/// A deserializer that notes which fields it is asked for, and gives nothing.
struct KeyRecorder<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for KeyRecorder<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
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
