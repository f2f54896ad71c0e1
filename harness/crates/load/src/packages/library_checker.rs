//! Reads a folder of <https://github.com/yosupo06/library-checker-problems>, before or after that
//! repository's own script has generated the tests.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness_base::text::display_path;
use harness_base::units::Bytes;
use harness_model::{
    Case, Data, Expectation, GeneratorCall, Helper, Missing, Role, Solution, Source, TextFile,
    Verdict,
};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{ProblemDraft, roles};
use crate::cases;
use crate::config::values;
use crate::files::{Item, TomlFile};
use crate::root::Root;

/// `info.toml` has no memory limit, so this one holds for every problem.
const MEMORY_LIMIT: Bytes = Bytes::from_mb(1024);

/// The programs that the format puts at fixed paths.
const FIXED_PROGRAMS: [(&str, Role); 3] = [
    ("checker.cpp", Role::Checker),
    ("verifier.cpp", Role::Validator),
    ("sol/correct.cpp", Role::Correct),
];

/// The harness's verdicts that the format calls `RE`.
const CRASHES: &[Verdict] = &[Verdict::Re, Verdict::Mle];

/// The values of a solution's `expect`, with the verdicts that meet each.
const EXPECTED_VERDICTS: [(&str, &[Verdict]); 4] =
    [("AC", &[Verdict::Ac]), ("WA", &[Verdict::Wa]), ("TLE", &[Verdict::Tle]), ("RE", CRASHES)];

/// The contents of `info.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    title: Option<String>,
    #[serde(deserialize_with = "values::seconds")]
    timelimit: Option<Duration>,
    tests: Vec<InfoTest>,
    solutions: Vec<InfoSolution>,
    /// Constants, such as the bounds of the input, which programs get from `params.h`.
    params: toml::Table,
}

/// One `[[tests]]` table, which stands for a series of cases.
#[derive(Deserialize)]
struct InfoTest {
    /// A generator in `gen/`, such as `random.cpp`. A name like `example.in` stands for the stored
    /// inputs `gen/example_00.in`, `gen/example_01.in` and so on.
    name: String,
    /// How many cases the series has. The default is one.
    #[serde(default, deserialize_with = "values::case_count")]
    number: Option<u64>,
}

/// One `[[solutions]]` table.
#[derive(Deserialize)]
struct InfoSolution {
    /// A file in `sol/`.
    name: String,
    #[serde(default, deserialize_with = "expected_verdicts")]
    expect: Option<&'static [Verdict]>,
    /// Whether the solution has no `main`, and needs the package's grader.
    #[serde(default, deserialize_with = "values::flag")]
    function: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_wa: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_tle: Option<bool>,
    #[serde(default, deserialize_with = "values::flag")]
    allow_re: Option<bool>,
}

impl InfoSolution {
    /// The verdict that `expect` names. Without that key, the solution must pass, or fail in a way
    /// that an `allow_` key permits.
    fn expectation(&self) -> Expectation {
        if let Some(verdicts) = self.expect {
            return Expectation::of(verdicts);
        }
        let mut allowed = vec![Verdict::Ac];
        if self.allow_wa == Some(true) {
            allowed.push(Verdict::Wa);
        }
        if self.allow_tle == Some(true) {
            allowed.push(Verdict::Tle);
        }
        if self.allow_re == Some(true) {
            allowed.extend(CRASHES);
        }
        Expectation::of(&allowed)
    }
}

/// Reads the value of `expect`, for serde.
fn expected_verdicts<'de, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<&'static [Verdict]>, D::Error> {
    let word = String::deserialize(value)?;
    let verdicts = values::choice(&word, &EXPECTED_VERDICTS).map_err(Error::custom)?;
    Ok(Some(verdicts))
}

/// Reads the problem whose `info.toml` is `file`.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let info: Info = TomlFile::read(file.regular_file_path()?)?.deserialize()?;
    draft.problem.title = info.title;
    draft.package_settings.time_limit = info.timelimit;
    draft.package_settings.memory_limit = Some(MEMORY_LIMIT);
    if let Some(statement) = draft.listing.file("task.md") {
        draft.problem.statement_files.push(statement.path.clone());
        draft.problem.statement_constants = params_in_statement(&info.params);
    }

    let package = Package::new(draft, &info.params).with_context(|| display_path(&file.path))?;
    add_programs(draft, &package, &info.solutions)?;
    add_cases(draft, &package, &info.tests)
}

/// The problem's folder, and the headers that every program in it is built with.
struct Package<'a> {
    root: &'a Root,
    folder: PathBuf,
    /// The nearest folder named `common`, which has the headers that all problems share.
    common_folder: Option<PathBuf>,
    /// The text of `params.h`, if the repository's script has not written that file yet.
    params_header: Option<String>,
}

impl<'a> Package<'a> {
    fn new(draft: &ProblemDraft<'a>, params: &toml::Table) -> Result<Self> {
        let folder = draft.problem.folder.clone();
        let common_folder =
            folder.ancestors().map(|above| above.join("common")).find(|common| common.is_dir());
        let params_header = match draft.listing.file("params.h") {
            Some(_) => None,
            None => Some(params_as_macros(params)?),
        };
        Ok(Self { root: draft.root, folder, common_folder, params_header })
    }

    /// The program at this path from the problem's folder.
    fn source(&self, relative_path: &str) -> Result<Source> {
        let path = self.folder.join(relative_path);
        ensure!(path.is_file(), "{} is missing", display_path(&path));
        let Some(mut file) = self.root.source_if_supported(&path) else {
            bail!(Missing::no_row_for(&path));
        };
        if let Some(common_folder) = &self.common_folder {
            file.includes.push(common_folder.clone());
        }
        if let Some(text) = &self.params_header {
            file.headers = vec![TextFile::new("params.h", text.clone())];
        }
        Ok(Source::File(file))
    }

    /// The generator of a series of cases, or `None` if its inputs are stored.
    fn generator(&self, test: &InfoTest) -> Result<Option<Arc<Helper>>> {
        if test.name.ends_with(".in") {
            return Ok(None);
        }
        let source = self.source(&format!("gen/{}", test.name))?;
        Ok(Some(Arc::new(Helper { name: test.name.clone(), source })))
    }
}

/// `[params]` as the C macros that the generators and the verifier use.
fn params_as_macros(params: &toml::Table) -> Result<String> {
    let mut macros = String::new();
    for (name, value) in params {
        let literal = match value {
            toml::Value::String(text) => format!("{text:?}"),
            toml::Value::Integer(number) => format!("(long long){number}"),
            toml::Value::Float(number) => format!("{number:?}"),
            toml::Value::Boolean(flag) => flag.to_string(),
            other => bail!("`{name}`: expected a single value, found {}", other.type_str()),
        };
        macros.push_str(&format!("#define {name} {literal}\n"));
    }
    Ok(macros)
}

/// `[params]` as `task.md` writes them, such as `@{param.N_MAX}`, each with its value.
fn params_in_statement(params: &toml::Table) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in params {
        let text = match value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            _ => continue,
        };
        constants.push((format!("@{{param.{name}}}"), text));
    }
    constants
}

/// Adds the programs at the fixed paths, the solutions that `info.toml` lists, and any source that
/// the user has put beside that file.
fn add_programs(
    draft: &mut ProblemDraft<'_>,
    package: &Package<'_>,
    solutions: &[InfoSolution],
) -> Result<()> {
    for (path, role) in FIXED_PROGRAMS {
        if package.folder.join(path).exists() {
            let name = path.trim_start_matches("sol/");
            roles::add_program(draft.problem, role, name, package.source(path)?)?;
        }
    }
    for solution in solutions {
        let needs_grader = solution.function == Some(true);
        let is_added_already = solution.name == "correct.cpp";
        if needs_grader || is_added_already {
            continue;
        }
        draft.problem.solutions.push(Solution {
            name: solution.name.clone(),
            source: package.source(&format!("sol/{}", solution.name))?,
            expected: solution.expectation(),
        });
    }
    draft.add_sources_in_folder(|item| {
        let is_added_already = item.is_named(&["checker.cpp", "verifier.cpp"]);
        if is_added_already { None } else { Some(roles::from_stem(item.stem())) }
    })
}

/// Adds the cases that are stored in `in/` and `out/`, and then those of `info.toml` that are not
/// stored there. They all go before any case that the problem already has.
fn add_cases(
    draft: &mut ProblemDraft<'_>,
    package: &Package<'_>,
    tests: &[InfoTest],
) -> Result<()> {
    let files = cases::find_files(draft.listing, &|item| package.root.is_supported_source(item))?;
    let mut new_cases = draft.pair_and_adopt_layout(files)?;
    let stored_names: HashSet<String> = new_cases.iter().map(|case| case.name.clone()).collect();

    for test in tests {
        let generator = package.generator(test)?;
        let series = match test.name.rsplit_once('.') {
            Some((stem, _)) => stem,
            None => &test.name,
        };
        for seed in 0..test.number.unwrap_or(1) {
            let name = format!("{series}_{seed:02}");
            if stored_names.contains(&name) {
                continue;
            }
            let input = match &generator {
                Some(generator) => Data::FromGenerator {
                    generator: generator.clone(),
                    call: GeneratorCall::with_seed(seed),
                },
                None => Data::File(package.folder.join(format!("gen/{name}.in"))),
            };
            new_cases.push(Case::new(name, input, None));
        }
    }
    draft.problem.cases.splice(..0, new_cases);
    Ok(())
}
