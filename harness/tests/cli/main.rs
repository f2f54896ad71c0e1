//! Drives the real binary on small folders that each test builds.

mod building;
mod configuration;
mod discovery;
mod output;
mod selection;
mod support;
mod verdicts;
