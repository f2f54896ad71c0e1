//! Reads the YAML files in a Kattis package's `data` folder. A *group file* has the settings of its
//! folder, and a case may have a file of its own, such as `1.yaml` beside `1.in`.

use anyhow::Result;
use harness_model::GroupId;

use super::arguments::{ARGUMENT_KEYS, GroupArguments};
use super::package::KattisPackage;
use crate::files::{Item, Listing, Yaml, YamlFile};
use crate::packages::ProblemDraft;

/// The names of a group file, in the legacy format and in the newer one.
pub const GROUP_FILE_NAMES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// The keys by which the legacy format scores a group.
pub const GRADING_KEYS: [&str; 6] =
    ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
/// The keys by which the newer format scores a group.
pub const AGGREGATION_KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];
/// The keys for a static validator, which judges a submission's source. None is ever run.
const STATIC_VALIDATION_KEYS: [&str; 2] = ["static_validation_score", "static_validator_args"];
/// The keys that have no bearing on a verdict, and so are passed over without a warning.
const IGNORED_KEYS: [&str; 5] =
    ["full_feedback", "hint", "description", "input_visualizer_args", "output_visualizer_args"];

/// A folder of cases that submissions are judged on: `data` itself, `sample`, `secret`, or a folder
/// below those.
pub struct GroupFolder {
    pub group: GroupId,
    /// Its group file, if it has one.
    pub file: Option<YamlFile>,
}

impl GroupFolder {
    /// The value of a key in the folder's own group file. It is absent if there is no such file.
    pub fn get(&self, key: &'static str) -> Yaml<'_> {
        match &self.file {
            Some(file) => file.get(key),
            None => Yaml::absent(),
        }
    }

    /// The values of those of these keys that the folder's own group file has.
    pub fn present_values(&self, keys: &[&'static str]) -> Vec<Yaml<'_>> {
        keys.iter().map(|key| self.get(key)).filter(|value| value.is_present()).collect()
    }
}

/// Reads a folder's group file, if it has one, and updates `arguments` by it. If the folder has a
/// file of each name, both update the arguments, and the newer format's comes last and is returned.
pub fn read_group_file(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folder: &Listing,
    arguments: &mut GroupArguments,
) -> Result<Option<YamlFile>> {
    let group_keys = [GRADING_KEYS.as_slice(), &AGGREGATION_KEYS, &STATIC_VALIDATION_KEYS].concat();
    let mut last_read = None;
    for name in GROUP_FILE_NAMES {
        let Some(file) = folder.file(name) else {
            continue;
        };
        let yaml = read_file(draft, package, file, arguments, &group_keys)?;
        let static_score = yaml.get("static_validation_score");
        if static_score.is_present() {
            let warning = "no static validator is run, so the group is scored by its cases alone";
            draft.warnings.push(static_score.located_message(warning));
        }
        last_read = Some(yaml);
    }
    Ok(last_read)
}

/// Reads a case's own YAML file, and updates `arguments` by it.
pub fn read_case_file(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    file: &Item,
    arguments: &mut GroupArguments,
) -> Result<()> {
    read_file(draft, package, file, arguments, &[])?;
    Ok(())
}

/// Reads either kind of file, with the package's constants filled in, and warns of unknown keys.
/// `further_keys` are those that only this kind of file may have.
fn read_file(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    file: &Item,
    arguments: &mut GroupArguments,
    further_keys: &[&str],
) -> Result<YamlFile> {
    let yaml = YamlFile::read_replacing(file.regular_file_path()?, &package.constants)?;
    arguments.update(draft, yaml.whole())?;
    let known_keys = [ARGUMENT_KEYS.as_slice(), &IGNORED_KEYS, further_keys].concat();
    draft.warnings.extend(yaml.whole().unknown_key_warnings(&known_keys));
    Ok(yaml)
}
