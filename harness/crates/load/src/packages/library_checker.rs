//! A folder of <https://github.com/yosupo06/library-checker-problems>, before or after its own
//! script has generated the tests.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness_base::text::display_path;
use harness_base::units::Bytes;
use harness_model::{
    Case, Data, Expectation, GeneratorCall, Helper, Role, Solution, Source, SourceFile, Verdict,
};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{ProblemDraft, roles};
use crate::cases;
use crate::config::values;
use crate::files::{Item, TomlFile};

const CRASHES: &[Verdict] = &[Verdict::Re, Verdict::Mle];

/// `info.toml`
#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    title: Option<String>,
    #[serde(deserialize_with = "values::seconds")]
    timelimit: Option<Duration>,
    tests: Vec<InfoTest>,
    solutions: Vec<InfoSolution>,
    params: toml::Table,
}

#[derive(Deserialize)]
struct InfoTest {
    name: String,
    #[serde(default, deserialize_with = "values::case_count")]
    number: Option<u64>,
}

#[derive(Deserialize)]
struct InfoSolution {
    name: String,
    #[serde(default, deserialize_with = "expected_verdicts")]
    expect: Option<&'static [Verdict]>,
    #[serde(default, deserialize_with = "values::flag")]
    function: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_wa: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_tle: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_re: Option<bool>,
}

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let info: Info = TomlFile::read(file.usable_path()?)?.deserialize()?;
    draft.problem.title = info.title;
    draft.settings.time_limit = info.timelimit;
    draft.settings.memory_limit = Some(Bytes::from_mb(1024));

    let (root, folder) = (draft.root, draft.problem.folder.clone());
    let common =
        folder.ancestors().map(|above| above.join("common")).find(|common| common.is_dir());
    let mut headers = Vec::new();
    if draft.listing.file("params.h").is_none() {
        let macros = parameter_macros(&info.params).with_context(|| display_path(&file.path))?;
        headers.push(("params.h".to_owned(), macros));
    }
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
            roles::assign(draft.problem, role, path.trim_start_matches("sol/"), source(path)?)?;
        }
    }
    // A `function` solution has no `main`, and would need the package's grader.
    for listed in info
        .solutions
        .iter()
        .filter(|listed| listed.function != Some(true) && listed.name != "correct.cpp")
    {
        draft.problem.solutions.push(Solution {
            name: listed.name.clone(),
            source: source(&format!("sol/{}", listed.name))?,
            expected: listed.expectation(),
        });
    }
    draft.assign_sources(|item| {
        (!item.is_named(&["checker.cpp", "verifier.cpp"])).then(|| roles::named_by(item.stem()))
    })?;

    let mut found = draft.pair(cases::find_files(draft.listing, &|item| root.is_source(item))?)?;
    let stored: HashSet<String> = found.iter().map(|case| case.name.clone()).collect();
    for InfoTest { name, number } in &info.tests {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let generator = (extension != "in")
            .then(|| source(&format!("gen/{name}")))
            .transpose()?
            .map(|source| Arc::new(Helper { name: name.clone(), source }));
        for seed in 0..number.unwrap_or(1) {
            let case = format!("{stem}_{seed:02}");
            let input = generator.clone().map_or_else(
                || Data::File(folder.join(format!("gen/{case}.in"))),
                |generator| Data::FromGenerator { generator, call: GeneratorCall::with_seed(seed) },
            );
            found.extend((!stored.contains(&case)).then(|| Case::new(case, input, None)));
        }
    }
    draft.problem.cases.splice(..0, found);
    Ok(())
}

fn expected_verdicts<'de, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<&'static [Verdict]>, D::Error> {
    const CHOICES: [(&str, &[Verdict]); 4] =
        [("AC", &[Verdict::Ac]), ("WA", &[Verdict::Wa]), ("TLE", &[Verdict::Tle]), ("RE", CRASHES)];
    values::choice(&String::deserialize(value)?, &CHOICES).map(Some).map_err(Error::custom)
}

impl InfoSolution {
    fn expectation(&self) -> Expectation {
        let allowed = [
            (Some(true), &[Verdict::Ac][..]),
            (self.allow_wa, &[Verdict::Wa]),
            (self.allow_tle, &[Verdict::Tle]),
            (self.allow_re, CRASHES),
        ];
        let allowed = allowed.into_iter().filter(|(flag, _)| *flag == Some(true));
        Expectation::of(&match self.expect {
            Some(verdicts) => verdicts.to_vec(),
            None => allowed.flat_map(|(_, verdicts)| verdicts).copied().collect(),
        })
    }
}

/// `[params]` as the macros that the generators and the verifier use.
fn parameter_macros(params: &toml::Table) -> Result<String> {
    let define = |(name, value): (&String, &toml::Value)| {
        let value = match value {
            toml::Value::String(text) => format!("{text:?}"),
            toml::Value::Integer(number) => format!("(long long){number}"),
            toml::Value::Float(number) => format!("{number:?}"),
            toml::Value::Boolean(flag) => flag.to_string(),
            other => bail!("`{name}`: expected a single value, found {}", other.type_str()),
        };
        Ok(format!("#define {name} {value}\n"))
    };
    params.iter().map(define).collect()
}
