//! `harness merge`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::text::{display_path, natural_order, read_file_up_to};
use harness_base::units::Bytes;
use harness_model::Report;
use harness_report::{IncompleteCounts, label_width, read_json};

use super::publish::Outputs;
use super::{Context, Exit};

const LARGEST_REPORT: Bytes = Bytes::from_mb(1024);

pub fn merge(context: &mut Context, files: &[PathBuf], outputs: &Outputs) -> Result<Exit> {
    outputs.check()?;
    let read =
        |file: &Path| -> Result<Report> { read_json(&read_file_up_to(file, LARGEST_REPORT)?) };
    let parts = files
        .iter()
        .map(|file| {
            Ok((
                display_path(file),
                read(file)
                    .with_context(|| format!("cannot read the report {}", display_path(file)))?,
            ))
        })
        .collect::<Result<Vec<_>>>()?;
    check_shards(&parts)?;
    let report = join(parts)?;
    context.cancel.check()?;
    let width = label_width(report.problems.iter().map(|problem| {
        (problem.name.as_str(), problem.solutions.iter().map(|solution| solution.name.as_str()))
    }));
    let mut incomplete = IncompleteCounts::default();
    for problem in report.problems.iter().filter(|problem| incomplete.add(problem)) {
        context.console.print(&(outputs.format.writer().rows)(problem, width));
    }
    Ok(outputs.publish(context, &report, None))
}

/// Reports of whole runs may be merged freely; shards must make exactly one run.
fn check_shards(parts: &[(String, Report)]) -> Result<()> {
    let Some((first, first_shard)) =
        parts.iter().find_map(|(file, report)| Some((file, report.shard.as_ref()?)))
    else {
        return Ok(());
    };
    let mut seen = BTreeMap::new();
    for (file, report) in parts {
        let shard = report.shard.as_ref().filter(|shard| {
            (shard.count, &shard.selection) == (first_shard.count, &first_shard.selection)
        });
        let shard =
            shard.with_context(|| format!("{file} and {first} are not shards of the same run"))?;
        if let Some(other) = seen.insert(shard.index, file) {
            bail!("{other} and {file} are both shard {}/{}", shard.index, shard.count);
        }
    }
    let missing: Vec<String> = (1..=first_shard.count)
        .filter(|index| !seen.contains_key(index))
        .take(10)
        .map(|index| format!("{index}/{}", first_shard.count))
        .collect();
    ensure!(missing.is_empty(), "a shard is missing: {}", missing.join(", "));
    Ok(())
}

fn join(parts: Vec<(String, Report)>) -> Result<Report> {
    let (mut whole, mut sources) = (Report::default(), BTreeMap::new());
    for (file, part) in parts {
        for problem in &part.problems {
            if let Some(other) = sources.insert(problem.name.clone(), file.clone()) {
                bail!("the problem {} is in both {other} and {file}", problem.name);
            }
        }
        whole.problems.extend(part.problems);
        // Every shard reports the same errors that belong to no problem, so each is kept only once.
        whole.errors.extend(
            part.errors
                .into_iter()
                .filter(|error| !whole.errors.contains(error))
                .collect::<Vec<_>>(),
        );
        whole
            .errors
            .extend(part.interrupted.then(|| format!("{file} is from a run that was interrupted")));
        whole.root = part.root;
    }
    whole.problems.sort_by(|a, b| natural_order(&a.name, &b.name));
    whole.require_results();
    Ok(whole)
}
