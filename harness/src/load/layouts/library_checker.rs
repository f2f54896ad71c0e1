//! A folder of <https://github.com/yosupo06/library-checker-problems>, before or after its own
//! script has generated the tests.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Draft;
use crate::load::cases;
use crate::load::document::{Document, Field};
use crate::load::listing::Item;
use crate::load::pairing::pair;
use crate::load::roles::{self, Role};
use crate::load::settings::parse_case_count;
use crate::model::{Case, Data, Expectation, Helper, Solution, Source, SourceFile, Verdict};
use crate::text::display_path;
use crate::units::{Bytes, parse_time_limit};

pub fn read(draft: &mut Draft<'_>, file: &Item) -> Result<()> {
    Document::read(file.usable_path()?)?.parse(|info| {
        draft.problem.title =
            info.get("title").map(|title| title.string().map(str::to_owned)).transpose()?;
        draft.settings.time_limit = info
            .get("timelimit")
            .map(|limit| limit.parsed(|seconds| parse_time_limit(&format!("{seconds}s"))))
            .transpose()?;
        draft.settings.memory_limit = Some(Bytes::from_mb(1024));

        let (root, folder) = (draft.root, draft.problem.folder.clone());
        let common =
            folder.ancestors().map(|above| above.join("common")).find(|common| common.is_dir());
        let headers = if draft.listing.file("params.h").is_some() {
            Vec::new()
        } else {
            vec![("params.h".to_owned(), parameters(info)?)]
        };
        let source = |path: &str| -> Result<Source> {
            let path = folder.join(path);
            let mut file = root.source(&path).filter(|_| path.is_file()).with_context(|| {
                format!("{} is missing, or in no known language", display_path(&path))
            })?;
            file.includes.extend(common.clone());
            Ok(Source::File(SourceFile { headers: headers.clone(), ..file }))
        };

        for (path, role) in [
            ("checker.cpp", Role::Checker),
            ("verifier.cpp", Role::Validator),
            ("sol/correct.cpp", Role::Correct),
        ] {
            if folder.join(path).exists() {
                roles::cast(draft.problem, role, path.trim_start_matches("sol/"), source(path)?)?;
            }
        }
        for entry in entries(info, "solutions") {
            let name = name_of(entry)?;
            // A `function` solution needs the grader, which is another way to call it.
            if !is_set(entry, "function")? && name != "correct.cpp" {
                draft.problem.solutions.push(Solution {
                    name: name.to_owned(),
                    source: source(&format!("sol/{name}"))?,
                    expected: expectation(entry)?,
                });
            }
        }
        draft.cast_sources(|item| {
            (!item.is_named(&["checker.cpp", "verifier.cpp"])).then(|| Role::of(item.stem()))
        })?;

        let mut found =
            pair(cases::claims(draft.listing, &|item| root.is_source(item))?, draft.warnings)?;
        let stored: HashSet<String> = found.iter().map(|case| case.name.clone()).collect();
        for test in entries(info, "tests") {
            let name = name_of(test)?;
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            let generator = (extension != "in")
                .then(|| source(&format!("gen/{name}")))
                .transpose()?
                .map(|source| Arc::new(Helper { name: name.to_owned(), source }));
            for seed in
                0..test.get("number").map_or(Ok(1), |number| number.parsed(parse_case_count))?
            {
                let case = format!("{stem}_{seed:02}");
                let input = generator.clone().map_or_else(
                    || Data::File(folder.join(format!("gen/{case}.in"))),
                    |generator| Data::Generated { generator, seed: Some(seed) },
                );
                found.extend((!stored.contains(&case)).then(|| Case::new(case, input, None)));
            }
        }
        draft.problem.cases.splice(..0, found);
        Ok(())
    })
}

fn entries<'a>(info: Field<'a>, key: &str) -> Vec<Field<'a>> {
    info.get(key).map(|list| list.list()).unwrap_or_default()
}

fn name_of(entry: Field<'_>) -> Result<&str> {
    entry.get("name").ok_or_else(|| entry.error("it has no name"))?.string()
}

fn is_set(entry: Field<'_>, key: &str) -> Result<bool> {
    entry.get(key).map_or(Ok(false), |flag| flag.flag())
}

fn expectation(entry: Field<'_>) -> Result<Expectation> {
    const CRASHES: &[Verdict] = &[Verdict::Re, Verdict::Mle];
    let choices: [(&str, &[Verdict]); 4] =
        [("AC", &[Verdict::Ac]), ("WA", &[Verdict::Wa]), ("TLE", &[Verdict::Tle]), ("RE", CRASHES)];
    if let Some(expected) = entry.get("expect") {
        return Ok(Expectation(expected.choice(&choices)?.to_vec()));
    }
    let mut verdicts = vec![Verdict::Ac];
    for (key, allowed) in
        [("allow_wa", &[Verdict::Wa][..]), ("allow_tle", &[Verdict::Tle]), ("allow_re", CRASHES)]
    {
        verdicts.extend(if is_set(entry, key)? { allowed } else { &[] });
    }
    Ok(Expectation(verdicts))
}

/// `[params]` as the macros that the generators and the verifier use.
fn parameters(info: Field<'_>) -> Result<String> {
    let define = |field: Field<'_>| {
        let value = match (field.string(), field.scalar()?) {
            (Ok(text), _) => format!("{text:?}"),
            (_, integer) if integer.parse::<i64>().is_ok() => format!("(long long){integer}"),
            (_, other) => other.to_owned(),
        };
        Ok(format!("#define {} {value}\n", field.key))
    };
    info.get("params")
        .map_or(Ok(Vec::new()), |table| table.fields())?
        .into_iter()
        .map(define)
        .collect()
}
