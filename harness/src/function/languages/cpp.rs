//! C++: the driver includes the source as a header, and templates deduce the types.

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded};
use crate::function::outline::Outline;
use crate::model::Callee;
use crate::text::Syntax;

pub const CPP: FunctionLanguage = FunctionLanguage::new("cpp", outline, driver);

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class", "struct"],
        main_is_a_method: false,
        is_public: |words, is_in_public_section| {
            is_in_public_section && !words.contains(&"template")
        },
    };
    Outline::of_braced(source, &language)
}

fn driver(source: &PastedSource<'_>) -> DriverFiles {
    let class = source.class;
    let address = |Callee { name, overload }: &Callee| match overload {
        Some(count) => format!("harness_driver::with_{count}(&{class}::{name})"),
        None => format!("&{class}::{name}"),
    };
    let calls = if source.is_design {
        let methods =
            source.list_methods(|method| format!("{{{:?}, {}}}", method.name, address(method)));
        format!("harness_driver::design<{class}>({{{methods}}});\n")
    } else if class.is_empty() {
        // A function needs no object, so any type will do for one.
        format!("harness_driver::call<int>({});\n", source.list_methods(address))
    } else {
        format!("harness_driver::call<{class}>({});\n", source.list_methods(address))
    };
    let includes: String = [("ListNode", "list"), ("TreeNode", "tree")]
        .into_iter()
        .filter(|(name, _)| !source.defines(name))
        .map(|(_, kind)| format!("#include \"harness_{kind}_node.h\"\n"))
        .collect();
    let name = source.file_name.replace(['"', '\\', '\n'], "_");
    let mut files = embedded!("cpp": "main.cpp", "harness_driver.h", "harness_json.h", "harness_list_node.h", "harness_tree_node.h");
    files.extend([
        ("calls.h".to_owned(), calls),
        (
            "solution.h".to_owned(),
            format!(
                "{includes}#define main unused_main\n#line 1 \"{name}\"\n{}\n#undef main\n",
                source.text
            ),
        ),
    ]);
    DriverFiles { files, ..DriverFiles::default() }
}
