//! The source, against what the architecture page says of it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// The modules in the order of the page's table.
fn modules() -> Vec<String> {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/architecture.md");
    let rows = fs::read_to_string(page).unwrap();
    rows.lines()
        .filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.to_owned()))
        .collect()
}

/// Each file's path below `src`, its module, and its text without comments.
fn sources() -> Vec<(String, String, String)> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |file: &Path| {
        let path = file.strip_prefix(&top).ok()?.to_str()?.strip_suffix(".rs")?.to_owned();
        let module = path.split('/').next()?.to_owned();
        let text = fs::read_to_string(file).unwrap();
        let code: Vec<&str> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        (module != "lib" && module != "main").then(|| (path, module, code.join("\n")))
    };
    files.filter_map(|file| read(&file)).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let modules = modules();
    let rank = |module: &str| {
        let found = modules.iter().position(|known| known == module);
        found.unwrap_or_else(|| panic!("the architecture page has no module `{module}`"))
    };
    let mut imports = 0;
    for (path, module, code) in sources() {
        assert!(!code.contains("super::super"), "{path} hides where it imports from");
        for rest in code.split("crate::").skip(1) {
            let imported = rest.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
            assert!(rank(imported) <= rank(&module), "{path} imports from `{imported}`, below it");
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn what_belongs_to_one_module_is_in_no_other() {
    for (mark, home) in [
        ("clap::", "cli/"),
        ("unsafe {", "exec/sys/"),
        ("target_os", "exec/sys/"),
        ("\"/proc/", "exec/sys/"),
        ("io::stdout()", "report/console"),
    ] {
        let users: Vec<_> =
            sources().into_iter().filter(|(.., code)| code.contains(mark)).collect();
        assert!(!users.is_empty(), "{mark}");
        for (path, ..) in users {
            assert!(path.starts_with(home), "{path} has `{mark}`");
        }
    }
    for (path, module, code) in sources() {
        let is_pure = module == "spec" || module == "compare";
        assert!(!is_pure || !code.contains("fs::"), "{path} reads files");
        assert!(module != "exec" || !code.contains("Verdict"), "{path} knows verdicts");
    }
}
