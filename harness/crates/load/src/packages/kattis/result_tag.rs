//! DOMjudge's *tag*, a comment such as `@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER`, in which a
//! submission says what it is to get.

use harness_base::text::{read_small_file, suggest};
use harness_model::Verdict::{self, Ac, Ce, Ole, Tle, Wa};
use harness_model::{Points, SourceFile};

use super::requirements::CRASHES;

/// Either word may be followed by verdicts. The second may be followed by a number instead.
const RESULTS_WORD: &str = "@EXPECTED_RESULTS@:";
const SCORE_WORD: &str = "@EXPECTED_SCORE@:";
/// What closes a comment on the tag's own line, in C, Pascal, Haskell and Python.
const COMMENT_ENDS: [&str; 5] = ["*/", "*)", "-}", "}", "\"\"\""];

/// DOMjudge's names for verdicts and the format's, each with the harness's verdicts that it covers.
const VERDICT_NAMES: [(&str, &[Verdict]); 10] = [
    ("CORRECT", &[Ac]),
    ("ACCEPTED", &[Ac]),
    ("WRONG-ANSWER", &[Wa]),
    ("NO-OUTPUT", &[Wa]),
    ("TIMELIMIT", &[Tle]),
    ("TIME-LIMIT-EXCEEDED", &[Tle]),
    ("RUN-ERROR", CRASHES),
    ("RUN-TIME-ERROR", CRASHES),
    ("OUTPUT-LIMIT", &[Ole]),
    ("COMPILER-ERROR", &[Ce]),
];
/// This stands in place of a verdict, and leaves the submission to a person.
const NO_VERDICT: &str = "CHECK-MANUALLY";

/// What the tags of one submission say. The default is a submission with none.
#[derive(Default)]
pub struct ResultTag {
    /// The submission's verdict must be one of these, unless the list is empty.
    pub verdicts: Vec<Verdict>,
    /// Whether a tag states a score. It is not checked, since DOMjudge adds up the points of groups
    /// otherwise than the format does.
    pub has_score: bool,
}

impl ResultTag {
    /// Looks in every file of the submission, as DOMjudge does. The error is a clause for a message.
    pub fn read(submission: &SourceFile) -> Result<Self, String> {
        let mut tag = Self::default();
        tag.add_tags_in(&read_small_file(&submission.path).unwrap_or_default())?;
        for path in &submission.companions {
            tag.add_tags_in(&read_small_file(path).unwrap_or_default())?;
        }
        Ok(tag)
    }

    fn add_tags_in(&mut self, text: &str) -> Result<(), String> {
        for line in text.lines().filter(|line| line.contains('@')) {
            let line = line.to_ascii_uppercase();
            if let Some(value) = value_after(RESULTS_WORD, &line) {
                self.set_verdicts(value)?;
            } else if let Some(value) = value_after(SCORE_WORD, &line) {
                match Points::parse(value) {
                    Ok(_) => self.has_score = true,
                    Err(_) => self.set_verdicts(value)?,
                }
            }
        }
        Ok(())
    }

    fn set_verdicts(&mut self, list: &str) -> Result<(), String> {
        let mut verdicts = Vec::new();
        for word in list.split(',') {
            for verdict in verdicts_named(word.trim())? {
                if !verdicts.contains(verdict) {
                    verdicts.push(*verdict);
                }
            }
        }
        if !self.verdicts.is_empty() && self.verdicts != verdicts {
            return Err(format!("it has two `{RESULTS_WORD}` tags that differ"));
        }
        self.verdicts = verdicts;
        Ok(())
    }
}

/// The rest of the line after `word`, without the end of a comment.
fn value_after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (_, rest) = line.split_once(word)?;
    let rest = rest.trim();
    let value = COMMENT_ENDS.iter().find_map(|end| rest.strip_suffix(end)).unwrap_or(rest);
    Some(value.trim())
}

fn verdicts_named(word: &str) -> Result<&'static [Verdict], String> {
    let name = word.replace('_', "-");
    if name == NO_VERDICT {
        return Ok(&[]);
    }
    if let Some((_, verdicts)) = VERDICT_NAMES.iter().find(|(known, _)| *known == name) {
        return Ok(verdicts);
    }
    let suggestion = suggest(&name, VERDICT_NAMES.iter().map(|(known, _)| *known));
    Err(format!("its `{RESULTS_WORD}` tag has `{word}`, which is no verdict{suggestion}"))
}
