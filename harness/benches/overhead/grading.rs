//! What `grade` costs, against compiling and running the same sources with no judging.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::fixtures::Fixtures;
use crate::measure::Target::AtMost;
use crate::measure::{median_times, print_row, run_expecting, run_floor};

const ENTRANTS: usize = 100;
const PROBLEMS: usize = 5;
const CASES: usize = 10;

/// The sources are in C, which compiles fastest and gets no precompiled header, so that the harness's
/// own share is as large as it can be. No two are the same, and every one passes every case.
pub fn many_entrants(fixtures: &Fixtures) {
    let inputs =
        Vec::from_iter((0..PROBLEMS).map(|problem| {
            fixtures.write_sum_problem(&format!("contest/problems/p{problem}"), CASES)
        }));
    let source = |index: usize| {
        let (entrant, problem) = (index / PROBLEMS, index % PROBLEMS);
        let text = format!(
            "#include <stdio.h>\nint main(void) {{ long a, b; if (scanf(\"%ld %ld\", &a, &b) < 2) return {index} + 1; printf(\"%ld\\n\", a + b); }}\n"
        );
        fixtures.write(&format!("contest/class/e{entrant}/p{problem}.c"), text)
    };
    let sources: Vec<PathBuf> = (0..ENTRANTS * PROBLEMS).map(source).collect();
    let mut rounds = 0..;
    let mut grade = || {
        let mut command = fixtures.harness("contest", &["grade", "class", "--format", "csv"]);
        let table = command
            .env("HARNESS_CACHE_DIR", fixtures.path(&format!("grade-cache-{:?}", rounds.next())))
            .output()
            .expect("it starts")
            .stdout;
        assert_eq!(
            String::from_utf8_lossy(&table).matches(&format!(",{}\n", 100 * PROBLEMS)).count(),
            ENTRANTS
        );
    };
    // Beside the root, each of these files would need a rule that leaves it readable.
    let binaries = fixtures.write("bare/0", "");
    let mut bare_loop = || {
        let (next, binary) =
            (AtomicUsize::new(0), |index: usize| binaries.with_file_name(index.to_string()));
        let compile = || {
            while let Some((index, source)) = Some(next.fetch_add(1, Ordering::Relaxed))
                .and_then(|index| Some((index, sources.get(index)?)))
            {
                run_expecting(
                    fixtures
                        .command("gcc", "contest", &["-O2"])
                        .arg(source)
                        .arg("-o")
                        .arg(binary(index))
                        .arg("-lm"),
                    0,
                );
            }
        };
        std::thread::scope(|scope| {
            (0..std::thread::available_parallelism().map_or(1, usize::from))
                .for_each(|_| _ = scope.spawn(compile))
        });
        (0..sources.len())
            .for_each(|index| run_floor(&[&binary(index)], &inputs[index % PROBLEMS]));
    };
    print_row(
        "`grade`, 100 entrants on 5 problems, against a loop that compiles and runs them",
        median_times(3, [&mut grade, &mut bare_loop]),
        "ms",
        AtMost(1.2),
    );
}
