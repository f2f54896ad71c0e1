//! Tells when a compiler refuses a source that its site would build, because the site has a library or
//! an older standard that this machine's row does not.

use std::path::Path;

use anyhow::Result;
use harness_exec::Runner;
use harness_model::Missing;
use harness_source::{BuiltInLanguage, LackedLibrary, lacked_library};

use super::invoke::CompileRequest;
use super::setup::SourceBuild;
use crate::build::too_new::has_any_pattern;

/// A standard of C++ that sites still offer.
struct OlderStandard {
    title: &'static str,
    flag: &'static str,
    /// What compilers say of code that a later standard broke. A `*` stands for anything within the line.
    patterns: &'static [&'static str],
}

/// A global such as `data` or `lerp` may clash with a name that the standard library has gained.
const AMBIGUOUS_NAME: &str = "error: reference to * is ambiguous";

/// These are tried from the latest to the oldest.
const OLDER_STANDARDS: [OlderStandard; 3] = [
    OlderStandard {
        title: "C++17",
        flag: "-std=gnu++17",
        patterns: &[
            AMBIGUOUS_NAME,
            // C++20 reads no text into a pointer, as in `cin >> s + 1`.
            "error: no match for *operator>>*char",
            "error: invalid operands *istream*char",
            "error: expected * before *concept",
            "error: expected * before *requires",
        ],
    },
    OlderStandard {
        title: "C++14",
        flag: "-std=gnu++14",
        patterns: &[
            AMBIGUOUS_NAME,
            "error: ISO C++17 does not allow",
            "error: *must be invocable as const",
            "error: *random_shuffle",
            "error: *auto_ptr",
            "error: *bind1st",
            "error: *bind2nd",
            "error: *ptr_fun",
            "error: *unary_function",
            "error: *binary_function",
        ],
    },
    OlderStandard {
        title: "C++11",
        flag: "-std=gnu++11",
        patterns: &["error: *gets* was not declared", "error: use of undeclared identifier 'gets'"],
    },
];

impl SourceBuild<'_> {
    /// What this machine lacks, if that and not the source is the cause of a refusal. The compiler may
    /// be run again to make sure, so nothing in `products` may be used afterwards.
    pub fn what_is_lacking(
        &self,
        runner: &mut Runner,
        products: &Path,
        refusal: &str,
    ) -> Result<Option<Missing>> {
        // A bundle's failure is explained by what its source had and it did not.
        if self.file.language.is_judges {
            return Ok(None);
        }
        let source = self.file.path.clone();
        if let Some(library) = self.library_named_in(refusal) {
            if self.is_installed(runner, products, &library)? {
                return Ok(None);
            }
            let LackedLibrary { title, advice, .. } = library;
            return Ok(Some(Missing::SiteFeature { source, feature: title, advice }));
        }
        let Some(standard) = self.older_standard(runner, products, refusal)? else {
            return Ok(None);
        };
        let advice = format!(
            "if your site offers it, set `judge-flags = \"{}\"` under [languages.{}] in harness.toml",
            standard.flag, self.file.language.name
        );
        Ok(Some(Missing::SiteFeature { source, feature: standard.title.to_owned(), advice }))
    }

    /// The site's library that a compiler says it cannot find.
    pub fn library_named_in(&self, messages: &str) -> Option<LackedLibrary> {
        let pasted_name = self.file.call.as_ref().map(|_| self.file_name());
        lacked_library(&self.file.language, messages, pasted_name.as_deref())
    }

    /// Whether the compiler finds another header of the library.
    fn is_installed(
        &self,
        runner: &mut Runner,
        products: &Path,
        library: &LackedLibrary,
    ) -> Result<bool> {
        let Some(header) = library.sure_header else { return Ok(false) };
        let refusal = self.refusal_with(runner, products, &["-include", header])?;
        let is_not_found = |line: &str| line.contains("error: ") && line.contains(header);
        Ok(!refusal.is_some_and(|refusal| refusal.lines().any(is_not_found)))
    }

    /// The latest of the older standards in which the source builds.
    fn older_standard(
        &self,
        runner: &mut Runner,
        products: &Path,
        refusal: &str,
    ) -> Result<Option<&'static OlderStandard>> {
        if !self.is_standard_left_open() {
            return Ok(None);
        }
        for standard in &OLDER_STANDARDS {
            if has_any_pattern(refusal, standard.patterns)
                && self.refusal_with(runner, products, &[standard.flag])?.is_none()
            {
                return Ok(Some(standard));
            }
        }
        Ok(None)
    }

    /// Whether the source is in C++, and nobody has said which standard it must keep to. LeetCode has
    /// only one, and an entrant must use the one that everybody is graded by.
    fn is_standard_left_open(&self) -> bool {
        let language = &self.file.language;
        let Some(built_in) = BuiltInLanguage::of(language) else { return false };
        if built_in.name != "cpp" || self.file.call.is_some() || self.file.isolation.is_some() {
            return false;
        }
        let standards: Vec<&String> =
            language.compile.iter().filter(|word| word.starts_with("-std=")).collect();
        matches!(standards[..], [only] if built_in.row.contains(only.as_str()))
    }

    /// What the compiler says if it is given these flags too, or `None` if it then builds the source.
    fn refusal_with(
        &self,
        runner: &mut Runner,
        products: &Path,
        flags: &[&str],
    ) -> Result<Option<String>> {
        let mut command = self.file.language.compile.clone();
        command.extend(flags.iter().map(|flag| flag.to_string()));
        let copy_name = self.required_copy_name();
        // To precompile a header for one use would take longer than to do without it.
        let request = CompileRequest {
            command,
            copy_name: copy_name.as_deref(),
            wants_precompiled_header: false,
        };
        Ok(self.compile_once(runner, products, &request)?.refusal)
    }
}
