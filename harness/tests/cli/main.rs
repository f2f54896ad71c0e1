//! Drives the real binary on small folders that each test builds.

mod building;
mod changes;
mod configuration;
mod confinement;
mod discovery;
mod faults;
mod functions;
mod helpers;
mod import;
mod interactive;
mod interruption;
mod languages;
mod layouts;
mod limits;
mod manual;
mod odd_folders;
mod output;
mod packages;
mod references;
mod reports;
mod selection;
mod signatures;
mod stress;
mod support;
mod verdicts;
