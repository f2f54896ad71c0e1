//! Finds a problem's *libraries*: the sources that are parts of other programs, and not solutions of
//! their own. For example, `util.py` is one if it has no entry point and `main.py` imports it.
//!
//! A *function-style* solution is a method as on LeetCode, which a generated *driver* calls. A
//! program's *companions* are the further sources that its compiler is given.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use harness_base::text::relative_name;
use harness_model::{Helper, Problem, Solution, Source, SourceFile};
use harness_source::{Link, Mentions};
use walkdir::WalkDir;

use crate::files::Item;
use crate::root::Root;

/// Only this many entries of a subfolder are searched for libraries, and the rest are ignored. It
/// is a rule of thumb: a Java or Python package that is meant for one problem is small.
const MOST_ENTRIES_IN_A_SUBFOLDER: usize = 500;

/// The driver of a function-style solution brings its own classes with these names.
const DRIVER_CLASSES: [&str; 6] =
    ["ListNode", "TreeNode", "Node", "NestedInteger", "Employee", "Interval"];

/// Moves each library from the problem's solutions to its helpers, and records in each program the
/// libraries that must be built with it.
///
/// `neighbours` are the subfolders and further sources in the problem's folder, which may hold
/// libraries too. A solution becomes a library only if `may_change_role` is true of it.
pub fn link_libraries(
    root: &Root,
    problem: &mut Problem,
    neighbours: &[Item],
    may_change_role: impl Fn(&Solution) -> bool,
) {
    let own_sources: Vec<SourceFile> =
        problem.sources_mut().filter_map(|source| file_of(source)).collect();
    let stated_libraries: Vec<SourceFile> =
        problem.helpers.libraries.iter().filter_map(|helper| file_of(&helper.source)).collect();
    let looks_at_neighbours =
        !neighbours.is_empty() && own_sources.iter().any(|file| may_use_neighbours(file, problem));
    // A lone source has nothing to use, and so need not be read.
    if own_sources.len() + stated_libraries.len() < 2 && !looks_at_neighbours {
        return;
    }

    let mut sources = ScannedSources::default();
    for file in own_sources.iter().chain(&stated_libraries) {
        sources.mentions.insert(file.path.clone(), Mentions::of(file));
    }
    for library in &stated_libraries {
        sources.candidates.insert(library.path.clone(), Candidacy::Always);
    }
    sources.add_solutions_as_candidates(&problem.solutions, may_change_role);
    if looks_at_neighbours {
        sources.add_mentioned_neighbours(root, neighbours);
    }

    let used = link_programs(problem, &sources);
    problem.solutions.retain(|solution| match solution.source.path() {
        Some(path) => !used.contains(path),
        None => true,
    });
    for path in used {
        let is_stated = stated_libraries.iter().any(|library| library.path == path);
        if !is_stated && let Some(file) = root.source_if_supported(path) {
            let name = relative_name(path, &problem.folder);
            problem.helpers.libraries.push(Helper { name, source: Source::File(file) });
        }
    }
}

/// A copy of the source's file. A workspace binary or a command gives `None`.
fn file_of(source: &Source) -> Option<SourceFile> {
    match source {
        Source::File(file) => Some(file.clone()),
        _ => None,
    }
}

/// Whether to look beyond the problem's own sources for what this one uses. That is done in a
/// folder of several problems, for Java, and for Python if some cases come from a statement.
fn may_use_neighbours(file: &SourceFile, problem: &Problem) -> bool {
    problem.shares_its_folder
        || file.language.has_extension("java")
        || (problem.has_statement_cases && file.language.has_extension("py"))
}

/// Gives each of the problem's programs the libraries that must be built with it. Returns every
/// library that any program uses.
fn link_programs<'a>(problem: &mut Problem, sources: &'a ScannedSources) -> BTreeSet<&'a Path> {
    let mut used = BTreeSet::new();
    for source in problem.sources_mut() {
        let Source::File(file) = source else { continue };
        if !sources.is_program(&file.path) {
            continue;
        }
        for (library, link) in sources.libraries_of(&file.path) {
            if must_be_built_with(file, library, link) {
                file.companions.push(library.to_owned());
            }
            used.insert(library);
        }
    }
    used
}

/// Whether a library must be given to the build of a program that uses it, because the language's
/// own tools would not find it.
pub fn must_be_built_with(program: &SourceFile, library: &Path, link: Link) -> bool {
    let is_function_style = program.call.is_some();
    let is_driver_class =
        DRIVER_CLASSES.iter().any(|&class| library.file_stem() == Some(class.as_ref()));
    if is_function_style && is_driver_class {
        return false;
    }
    match link {
        Link::Compiled => true,
        // A solution with a grader is built from a copy in another folder. Its imports are then
        // found only if its compiler's command has `{includes}`, which names the original folder.
        Link::Imported => program.grader.is_some() && !program.language.uses("includes"),
    }
}

/// When a source that a program uses is its library.
#[derive(Clone, Copy, PartialEq)]
enum Candidacy {
    Always,
    /// That takes a parse, so it is asked only of a source that is used.
    IfNoEntryPoint,
}

/// The sources that have been read to see which of them uses which.
#[derive(Default)]
struct ScannedSources {
    /// For each source's path, the names that it uses and whether it has an entry point.
    mentions: BTreeMap<PathBuf, Mentions>,
    /// Those of the sources that are libraries if a program uses them.
    candidates: BTreeMap<PathBuf, Candidacy>,
}

impl ScannedSources {
    /// Makes a candidate of each solution that has no driver or grader to start it. The solutions must
    /// have been scanned.
    fn add_solutions_as_candidates(
        &mut self,
        solutions: &[Solution],
        may_change_role: impl Fn(&Solution) -> bool,
    ) {
        for solution in solutions {
            let Source::File(file) = &solution.source else { continue };
            if file.call.is_none() && file.grader.is_none() && may_change_role(solution) {
                self.candidates.insert(file.path.clone(), Candidacy::IfNoEntryPoint);
            }
        }
    }

    /// Scans the neighbours whose names some source mentions, and then those that they mention.
    fn add_mentioned_neighbours(&mut self, root: &Root, neighbours: &[Item]) {
        let mut unscanned: Vec<&Item> =
            neighbours.iter().filter(|item| !self.mentions.contains_key(&item.path)).collect();
        loop {
            let mentioned: Vec<&Item> =
                unscanned.extract_if(.., |item| self.is_mentioned(item.stem())).collect();
            if mentioned.is_empty() {
                return;
            }
            for neighbour in mentioned {
                self.add_neighbour(root, neighbour);
            }
        }
    }

    /// Whether any scanned source may use a file or a folder with this stem.
    fn is_mentioned(&self, stem: &str) -> bool {
        self.mentions.values().any(|source| source.may_use(stem))
    }

    /// Scans a source, or the sources at any depth in a subfolder. Any of those in a subfolder may be
    /// a library, but a source beside the problem's own only if it has no entry point.
    fn add_neighbour(&mut self, root: &Root, neighbour: &Item) {
        let entries = WalkDir::new(&neighbour.path).sort_by_file_name().into_iter().flatten();
        for entry in entries.take(MOST_ENTRIES_IN_A_SUBFOLDER) {
            if !entry.path().is_file() {
                continue;
            }
            let Some(file) = root.source_if_supported(entry.path()) else { continue };
            let candidacy =
                if neighbour.is_folder() { Candidacy::Always } else { Candidacy::IfNoEntryPoint };
            self.candidates.insert(file.path.clone(), candidacy);
            self.mentions.insert(file.path.clone(), Mentions::of(&file));
        }
    }

    /// Whether a scanned source is a program of its own. A script's entry point may have gone
    /// unnoticed, so a candidate that nothing uses is a program too.
    fn is_program(&self, path: &Path) -> bool {
        let source = &self.mentions[path];
        self.mentions.values().all(|other| self.link(other, source).is_none())
    }

    /// How one source uses another as its library, if it does.
    fn link(&self, user: &Mentions, other: &Mentions) -> Option<Link> {
        let candidacy = *self.candidates.get(&other.path)?;
        let link = user.uses(other)?;
        let is_program = candidacy == Candidacy::IfNoEntryPoint && other.has_entry_point();
        if is_program { None } else { Some(link) }
    }

    /// The candidates that a program uses, directly or through others, and how each is used.
    fn libraries_of(&self, program: &Path) -> BTreeMap<&Path, Link> {
        let candidates: Vec<&Mentions> =
            self.candidates.keys().map(|path| &self.mentions[path]).collect();
        libraries_among(&self.mentions[program], &candidates, |user, other| self.link(user, other))
    }
}

/// The candidates that a program uses, directly or through others, and how each is used. `uses` tells
/// how one source gets at another.
pub fn libraries_among<'a>(
    program: &Mentions,
    candidates: &[&'a Mentions],
    uses: impl Fn(&Mentions, &Mentions) -> Option<Link>,
) -> BTreeMap<&'a Path, Link> {
    let mut libraries = BTreeMap::new();
    let mut to_visit = vec![program];
    while let Some(user) = to_visit.pop() {
        for &candidate in candidates {
            let path = candidate.path.as_path();
            if path == program.path || libraries.contains_key(path) {
                continue;
            }
            if let Some(link) = uses(user, candidate) {
                libraries.insert(path, link);
                to_visit.push(candidate);
            }
        }
    }
    libraries
}
