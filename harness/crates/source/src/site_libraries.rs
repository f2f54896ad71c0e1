//! The libraries that judging sites have installed beside a language's own. A source that fails for
//! lack of one is not at fault. Any other name that a tool cannot find is the source's own mistake.

use harness_model::Language;

use crate::function::reports_unknown_name;
use crate::languages::BuiltInLanguage;

/// The libraries of one language that are asked for, and installed, in the same way.
struct Libraries {
    /// The names of the built-in languages that have them.
    languages: &'static [&'static str],
    /// How the tools say that they cannot find one. `{}` stands for its name.
    phrases: &'static [&'static str],
    /// The names, with spaces between them. `NAME=PACKAGE` is for one that is installed by another name.
    names: &'static str,
    /// The names that LeetCode gives a pasted class with no import, written in the same way.
    implied: &'static str,
    /// What a message calls the library. `{}` stands for the package.
    title: &'static str,
    /// What to do. `{}` stands for the package, and `{row}` for the source's row in `harness.toml`.
    advice: &'static str,
    /// For a library with too many headers to list, one that it is sure to have.
    sure_header: Option<&'static str>,
}

const HEADERS: Libraries = Libraries {
    languages: &["c", "cpp"],
    phrases: &["error: {}: No such file", "error: '{}' file not found"],
    names: "",
    implied: "",
    title: "`<{}>`",
    advice: "",
    sure_header: None,
};

/// The names of these are the beginnings of their headers' paths.
const FOLDER_OF_HEADERS: Libraries = Libraries { phrases: &["error: {}", "error: '{}"], ..HEADERS };

const NODE_MODULES: Libraries = Libraries {
    languages: &["javascript"],
    phrases: &["Cannot find module '{}'", "Cannot find package '{}'"],
    names: "ac-library-js data-structure-typed immutable lodash mathjs tstl \
            @datastructures-js/binary-search-tree @datastructures-js/deque @datastructures-js/graph \
            @datastructures-js/heap @datastructures-js/linked-list @datastructures-js/priority-queue \
            @datastructures-js/queue @datastructures-js/set @datastructures-js/stack \
            @datastructures-js/trie",
    implied: "",
    title: "the package `{}`",
    advice: "install it with `npm install {}`",
    sure_header: None,
};

const NODE_22_FUNCTIONS: Libraries = Libraries {
    languages: &["javascript", "typescript"],
    phrases: &["TypeError: {} is not a function"],
    names: "Map.groupBy Object.groupBy",
    title: "the function `{}`",
    advice: "install Node.js 22 or later",
    ..NODE_MODULES
};

const LIBRARIES: &[Libraries] = &[
    Libraries {
        names: "atcoder/all atcoder/convolution atcoder/dsu atcoder/fenwicktree atcoder/lazysegtree \
                atcoder/math atcoder/maxflow atcoder/mincostflow atcoder/modint atcoder/scc \
                atcoder/segtree atcoder/string atcoder/twosat atcoder/internal_bit \
                atcoder/internal_csr atcoder/internal_math atcoder/internal_queue \
                atcoder/internal_scc atcoder/internal_type_traits",
        phrases: &[
            "error: {}: No such file",
            "error: {}.hpp: No such file",
            "error: '{}' file not found",
            "error: '{}.hpp' file not found",
        ],
        title: "the AtCoder Library",
        advice: "get it from https://github.com/atcoder/ac-library, and set \
                 `judge-flags = \"-I/path/to/ac-library\"` {row}",
        ..HEADERS
    },
    Libraries {
        names: "boost/",
        title: "Boost",
        advice: "install it (on Debian and Ubuntu: apt install libboost-dev), or set \
                 `judge-flags = \"-I/path/to/boost\"` {row}",
        sure_header: Some("boost/version.hpp"),
        ..FOLDER_OF_HEADERS
    },
    Libraries {
        names: "Eigen/",
        title: "Eigen",
        advice: "install it (on Debian and Ubuntu: apt install libeigen3-dev), and set \
                 `judge-flags = \"-I/usr/include/eigen3\"` {row}",
        sure_header: Some("Eigen/Core"),
        ..FOLDER_OF_HEADERS
    },
    Libraries {
        names: "gmp.h gmpxx.h",
        title: "GMP",
        advice: "install it (on Debian and Ubuntu: apt install libgmp-dev), and set \
                 `judge-flags = \"-lgmpxx -lgmp\"` {row}",
        ..HEADERS
    },
    Libraries {
        // These are the linkers' words: GNU's two, lld's, and Apple's.
        phrases: &["reference to `{}", "reference to '{}", "undefined symbol: {}", "\"_{}"],
        names: "__gmp",
        title: "GMP",
        advice: "to link it, set `judge-flags = \"-lgmpxx -lgmp\"` {row}",
        ..HEADERS
    },
    Libraries {
        names: "uthash.h",
        implied: "UT_hash_handle",
        title: "`uthash`",
        advice: "install it (on Debian and Ubuntu: apt install uthash-dev), and set \
                 `judge-flags = \"-include uthash.h\"` {row}",
        ..HEADERS
    },
    Libraries {
        languages: &["cpp"],
        names: "expected flat_map flat_set format generator mdspan print stdfloat",
        advice: "install a later compiler, and name it in `compile` {row}",
        ..HEADERS
    },
    Libraries {
        names: "conio.h intrin.h windows.h",
        advice: "only Windows has it, so put its `#include` under `#ifdef _WIN32`",
        ..HEADERS
    },
    Libraries {
        languages: &["rust"],
        phrases: &[
            "unlinked crate `{}`",
            "undeclared crate or module `{}`",
            "missing crate `{}`",
            "no external crate `{}`",
            "can't find crate for `{}`",
        ],
        names: "ac_library=ac-library-rs alga amplify ascii bitset_fixed=bitset-fixed bitvec counter \
                easy_ext=easy-ext either fixedbitset getrandom glidesort hashbag im_rc=im-rc indexing \
                indexmap itertools itertools_num=itertools-num lazy_static libc libm maplit memoise \
                multimap multiversion nalgebra ndarray num num_bigint=num-bigint \
                num_complex=num-complex num_derive=num-derive num_integer=num-integer \
                num_iter=num-iter num_rational=num-rational num_traits=num-traits once_cell \
                ordered_float=ordered-float pathfinding permutohedron petgraph primal proconio rand \
                rand_chacha rand_core rand_distr rand_hc rand_pcg rand_xorshift rand_xoshiro \
                recur_fn=recur-fn regex rpds rustc_hash=rustc-hash smallvec static_assertions statrs \
                superslice tap text_io thiserror varisat whiteread",
        implied: "",
        title: "the crate `{}`",
        advice: "make the source a binary of a Cargo workspace in the root and run `cargo add {}`, \
                 or name a built crate with `--extern` in `judge-flags` {row}",
        sure_header: None,
    },
    Libraries {
        languages: &["python"],
        phrases: &["No module named '{}'"],
        names: "acl_cpp=acl-cpp-python atcoder=git+https://github.com/not522/ac-library-python \
                bitarray cppyy gmpy2 lightgbm more_itertools=more-itertools mpmath networkx numba \
                numpy ortools pandas polars pulp scipy shapely sklearn=scikit-learn sortedcontainers \
                sympy torch z3=z3-solver",
        implied: "sortedcontainers SortedDict=sortedcontainers SortedKeyList=sortedcontainers \
                  SortedList=sortedcontainers SortedSet=sortedcontainers",
        title: "the package `{}`",
        advice: "install it with `pip install {}`",
        sure_header: None,
    },
    Libraries {
        languages: &["python"],
        phrases: &["No module named '{}'"],
        names: "__pypy__ pypyjit",
        implied: "",
        title: "PyPy's module `{}`",
        advice: "install PyPy, and set `run = \"pypy3 {source}\"` {row}",
        sure_header: None,
    },
    NODE_MODULES,
    Libraries {
        languages: &["typescript"],
        // The compiled program lies in the cache, so Node does not look above the source.
        advice: "install it with `npm install {}`, and set \
                 `env = [\"NODE_PATH=/path/to/node_modules\"]` {row}",
        ..NODE_MODULES
    },
    NODE_22_FUNCTIONS,
    Libraries {
        // Only a check of types shows that these are a set's methods, and not misspelled ones of the user's.
        languages: &["typescript"],
        phrases: &[".{} is not a function"],
        names: "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union",
        ..NODE_22_FUNCTIONS
    },
    Libraries {
        languages: &["go"],
        phrases: &["provides package {}"],
        names: "github.com/emirpasic/gods github.com/liyue201/gostl github.com/monkukui/ac-library-go \
                golang.org/x/exp gonum.org/v1/gonum",
        implied: "arrayqueue=gods arraystack=gods avltree=gods binaryheap=gods doublylinkedlist=gods \
                  gods hashset=gods linkedlistqueue=gods linkedliststack=gods priorityqueue=gods \
                  redblacktree=gods treemap=gods treeset=gods",
        title: "the module `{}`",
        advice: "put it in your `GOPATH`, import it, and set the variable GO111MODULE=off",
        sure_header: None,
    },
];

/// A site's library that a compiler or an interpreter could not find.
pub struct LackedLibrary {
    /// What a message calls it, such as ``the crate `proconio` ``.
    pub title: String,
    /// What to install or set, as a clause.
    pub advice: String,
    /// If this header can be found, the library is there, and the source has misspelled another of its
    /// headers.
    pub sure_header: Option<&'static str>,
}

/// The site's library that a tool says it cannot find. `pasted_name` is the name of the source's file
/// if it is a pasted class, which has some libraries without importing them.
pub fn lacked_library(
    language: &Language,
    said: &str,
    pasted_name: Option<&str>,
) -> Option<LackedLibrary> {
    let built_in = BuiltInLanguage::of(language)?;
    let row = format!("under [languages.{}] in harness.toml", language.name);
    for libraries in LIBRARIES {
        if libraries.languages.contains(&built_in.name)
            && let Some(package) = libraries.lacked_package(said, pasted_name)
        {
            // A package may be installed from an address, which ends with its name.
            let short_name = match package.rsplit_once('/') {
                Some((_, name)) if package.contains("://") => name,
                _ => package,
            };
            return Some(LackedLibrary {
                title: libraries.title.replace("{}", short_name),
                advice: libraries.advice.replace("{}", package).replace("{row}", &row),
                sure_header: libraries.sure_header,
            });
        }
    }
    None
}

impl Libraries {
    fn lacked_package(&self, said: &str, pasted_name: Option<&str>) -> Option<&'static str> {
        for (name, package) in with_packages(self.names) {
            if self.phrases.iter().any(|phrase| said.contains(&phrase.replace("{}", name))) {
                return Some(package);
            }
        }
        let file_name = pasted_name?;
        let mut implied = with_packages(self.implied);
        let (_, package) = implied.find(|(name, _)| reports_unknown_name(said, name, file_name))?;
        Some(package)
    }
}

/// Each name in a list, with the package that has it.
fn with_packages(names: &str) -> impl Iterator<Item = (&str, &str)> {
    names.split_whitespace().map(|entry| entry.split_once('=').unwrap_or((entry, entry)))
}
