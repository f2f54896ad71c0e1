//! Runs the program that a Kattis package has to score its groups, which it calls a grader.

use anyhow::{Context, Result, bail};
use harness_base::text::{clip, visible};
use harness_model::{Points, Verdict};

use super::verdict::failure_of;
use crate::files::open_written;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// The protocol has no words for MLE and OLE, so those are given as RTE.
const WORDS: [(&str, Verdict); 7] = [
    ("AC", Verdict::Ac),
    ("WA", Verdict::Wa),
    ("TLE", Verdict::Tle),
    ("RTE", Verdict::Re),
    ("MLE", Verdict::Mle),
    ("OLE", Verdict::Ole),
    ("JE", Verdict::Je),
];

/// The verdict and the score of a group whose members have these.
pub fn score_group(
    scorer: &Runnable,
    worker: &mut Worker,
    arguments: &[String],
    members: &[(Verdict, Points)],
) -> Result<(Verdict, Points)> {
    let line = |&(verdict, points): &(Verdict, Points)| {
        let word =
            WORDS[..4].iter().find(|(_, own)| *own == verdict).map_or("RTE", |(word, _)| word);
        format!("{word} {}\n", points.0)
    };
    let text = String::from_iter(members.iter().map(line));
    let (stdin, _) = open_written(text.as_bytes(), worker.temp_file("input"))?;
    let (command, limits) = (scorer.command.with_args(arguments), &scorer.process_limits);
    let outcome = worker.runner.start(&command, limits, &stdin)?.finish()?;
    if let Some((_, cause)) = failure_of(scorer, &outcome, limits) {
        bail!("the scorer {} failed: {cause}", scorer.name);
    }
    let printed = outcome.stdout.text();
    let read = || {
        let [word, number] = Vec::from_iter(printed.split_whitespace())[..] else { return None };
        Some((WORDS.iter().find(|(own, _)| *own == word)?.1, Points::parse(number).ok()?))
    };
    read().filter(|(verdict, _)| *verdict != Verdict::Je).with_context(|| {
        let shown = clip(&visible(printed.trim()), 100);
        format!("the scorer {} printed `{shown}`, and not a result such as `AC 20`", scorer.name)
    })
}
