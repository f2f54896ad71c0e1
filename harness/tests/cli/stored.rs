//! What users stored with a release opens whole in every later one. A release that changes a format
//! adds a folder to `fixtures/stored`, and none that is there may be edited.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Site;

/// The folders in `fixtures/stored`. Each is a root, with the report that a release wrote for it.
fn releases() -> Vec<PathBuf> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored");
    let folders: Vec<PathBuf> =
        fs::read_dir(stored).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

/// Asserts that `now` has every stored field with its value, apart from the fields that `free` names.
/// It may have new fields too. `path` says where in the report the two values lie.
#[track_caller]
fn assert_kept(stored: &Value, now: &Value, free: &[&str], path: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, value) in fields.iter().filter(|(key, _)| !free.contains(&key.as_str())) {
                let path = format!("{path}.{key}");
                assert_kept(value, now.get(key).expect(&path), free, &path);
            }
        }
        Value::Array(list) => {
            assert_eq!(Some(list.len()), now.as_array().map(Vec::len), "{path}");
            for (index, value) in list.iter().enumerate() {
                assert_kept(value, &now[index], free, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(stored, now, "{path}"),
    }
}

fn report_of(release: &Path) -> Value {
    serde_json::from_slice(&fs::read(release.join("report.json")).unwrap()).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_stored_root_is_judged_as_it_was() {
    for release in releases() {
        let now = Site::new().json(&["--root", release.to_str().unwrap()]).exits(0).document();
        let free = ["cpu_ms", "wall_ms", "memory_kib", "root", "message", "hint"];
        assert_kept(&report_of(&release), &now, &free, "");
    }
}

#[test]
fn a_stored_report_is_read_whole() {
    for release in releases() {
        let file = release.join("report.json");
        let now = Site::new().json(&["merge", file.to_str().unwrap()]).exits(0).document();
        assert_kept(&report_of(&release), &now, &[], "");
    }
}
