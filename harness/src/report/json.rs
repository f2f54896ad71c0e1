//! The JSON report.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::model::{Report, Summary};

/// Changes only if a field ever has to; adding fields does not change it.
const SCHEMA: u32 = 1;
pub const MARK: &str = "\"schema\":";

/// One JSON document with the schema's number first.
pub fn document(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<'a, T> {
        schema: u32,
        #[serde(flatten)]
        body: &'a T,
    }
    let text = serde_json::to_string_pretty(&Document { schema: SCHEMA, body })
        .expect("every key is a string");
    // JSON lets DEL and the C1 controls through, and a terminal may act on them.
    let is_control = |c: char| c.is_control() && c != '\n';
    if !text.contains(is_control) {
        return text + "\n";
    }
    text.chars()
        .map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .chain(["\n".to_owned()])
        .collect()
}

pub fn report(report: &Report) -> String {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        report: &'a Report,
        summary: Summary,
    }
    document(&Body { report, summary: report.summary() })
}

/// Fields that a later version added are passed over.
pub fn read(text: &str) -> Result<Report> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }
    let Version { schema } = serde_json::from_str(text)?;
    ensure!(schema == SCHEMA, "its schema is {schema}, and this harness reads {SCHEMA}");
    Ok(serde_json::from_str(text)?)
}
