//! What the preprocessor of a judge does with a source in C or C++, as far as that can be known.

pub mod branches;
mod condition;
pub mod directive;

use std::ops::Range;

use harness_base::text::span_of;

use branches::Branches;
use directive::Directive;

/// The code between a source's directives that is not simply compiled.
#[derive(Default)]
pub struct ConditionalCode {
    /// What is taken to be left out. Where a condition is unknown, its first branch is taken, since
    /// the code of two branches together need not parse.
    pub unused: Vec<Range<usize>>,
    /// What is taken to be compiled, but depends on an unknown condition.
    pub uncertain: Vec<Range<usize>>,
}

impl ConditionalCode {
    /// `directives` are all those of `text`.
    pub fn of(text: &str, directives: &[Directive<'_>]) -> Self {
        let mut code = Self::default();
        let mut known = Branches::on_a_judge();
        let mut assumed = Branches::on_a_judge();
        for (index, directive) in directives.iter().enumerate() {
            if directive.begins_branch() {
                let holds = known.holds(directive.keyword, directive.argument);
                known.begin_branch(directive.keyword, holds);
                assumed.begin_branch(directive.keyword, holds.or(Some(true)));
            } else if directive.keyword == "endif" {
                known.end_if_above(0);
                assumed.end_if_above(0);
            } else if matches!(directive.keyword, "define" | "undef") {
                known.set_defined(directive.first_word(), directive.keyword == "define");
            }

            // The span has the next directive in it, so that its own place tells whether it is used.
            let start = span_of(directive.line, text).end;
            let next = directives.get(index + 1);
            let end = next.map_or(text.len(), |next| span_of(next.line, text).end);
            if assumed.is_reached() == Some(false) {
                code.unused.push(start..end);
            } else if known.is_reached().is_none() {
                code.uncertain.push(start..end);
            }
        }
        code
    }
}
