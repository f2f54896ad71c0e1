//! Drives the real binary on small folders that each test builds.
//!
//! A module is compiled only for the systems where some of its tests can run. Most of those that
//! are for Unix alone write their solutions in `sh`.

#[cfg(unix)]
mod answer_rules;
#[cfg(unix)]
mod atcoder_tools;
#[path = "../fixtures/bug_problems.rs"]
mod bug_problems;
mod building;
mod bundle_proof;
mod bundle_python;
mod bundling;
mod cache;
#[cfg(unix)]
mod cache_edits;
#[cfg(unix)]
mod cargo_compete;
mod changes;
#[cfg(unix)]
mod checker_tests;
#[cfg(unix)]
mod clang;
#[cfg(unix)]
mod cms;
mod comparing;
mod configuration;
#[cfg(unix)]
mod confinement;
#[cfg(unix)]
mod cph;
mod debugging;
mod discovery;
#[cfg(unix)]
mod doctor;
#[cfg(unix)]
mod every_case;
#[cfg(unix)]
mod expectations;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod flat_folders;
mod functions;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod helper_messages;
#[cfg(unix)]
mod helpers;
mod import;
#[cfg(unix)]
mod incomplete;
mod inferring;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod interruption;
#[cfg(unix)]
mod kattis;
#[cfg(unix)]
mod kattis_scoring;
mod languages;
#[cfg(unix)]
mod layouts;
#[cfg(unix)]
mod libraries;
#[cfg(target_os = "linux")]
mod limits;
mod linking;
mod manual;
#[cfg(unix)]
mod no_row;
mod notations;
#[cfg(unix)]
mod nothing_left_out;
#[cfg(unix)]
mod odd_folders;
mod output;
#[cfg(unix)]
mod own_files;
mod package_statements;
mod packages;
#[cfg(unix)]
mod polygon;
mod portable;
#[cfg(unix)]
mod references;
mod reports;
mod selection;
#[cfg(unix)]
mod shared_libraries;
mod signatures;
mod site_builds;
mod sites;
mod sources;
#[cfg(unix)]
mod statement_import;
#[cfg(unix)]
mod statements;
mod stored;
mod stress;
#[cfg(unix)]
mod stress_alone;
#[cfg(unix)]
mod stress_honesty;
#[cfg(unix)]
mod stress_legality;
#[cfg(unix)]
mod stress_packages;
#[cfg(unix)]
mod stress_stored;
#[cfg(unix)]
mod stress_warm;
#[cfg(unix)]
mod submitting;
mod subtasks;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some tests are left out"))]
mod support;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some tests are left out"))]
mod system;
// These tests get a terminal from the `script` command of util-linux.
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(unix)]
mod themis;
#[cfg(unix)]
mod time_limits;
#[cfg(unix)]
mod trying;
mod unmarked_utf16;
mod verdicts;
#[cfg(unix)]
mod warnings;
#[cfg(windows)]
mod windows;
