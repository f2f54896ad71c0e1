//! The English phrases. The longest one that matches is taken.

use super::Table;
use super::meaning::Meaning::*;

pub(super) const PHRASES: Table = &[
    (
        NewLine,
        "first line; second line; second lines; third line; fourth line; fifth line; next line; last line; \
         following line; final line; only line; single line; one line; first input line; \
         second input line; third input line; next input line; last input line; \
         first and the only line; first and only line; the first contains; \
         the second contains; the third contains; the next contains; the last contains; \
         the second one contains; the third one contains; the second one consists",
    ),
    (
        EachLine,
        "each line; every line; # th line; each of them; each of the lines; each of these lines; \
         each of those lines; each one; # th of them; # th of these lines; # th of those lines; \
         each such line; each of which; # th of which",
    ),
    (Line, "line; input line"),
    (Lines, "# lines; # following lines; # next lines; # more lines; # rows follow"),
    (
        Gives,
        "input contains; input consists; input data contains; input data consists; input starts; \
         input file contains; input file consists; input will consist; input begins; you are given; \
         you ve got; follow; follows; then goes; first goes; there is; there are",
    ),
    (
        TestCases,
        "test cases; test case; testcases; testcase; tests; data sets; cases; case; \
         multiple test cases; several test cases; one or more test cases; input sets",
    ),
    (Amount, "number of; amount of; numbers of; count of"),
    (Number, "integer; integers; number; numbers; integer number; integer numbers; whole numbers"),
    (Pair, "pair; pairs"),
    (
        Row,
        "point; points; coordinates; positions; locations; cells; segments; intervals; moves; \
         rectangles; triples; queries",
    ),
    (Text, "string; strings; word; words; character string"),
    (Character, "character; characters; symbol; symbols; chars; signs"),
    (Letter, "letter; letters; alphabet; alphabets; alphabetic"),
    (Digit, "digit; digits"),
    (
        AtMost,
        "at most #; up to #; not exceed #; not exceeding #; not exceeds #; never exceeds #; \
         no more than #; not more than #; no greater than #; not greater than #; not larger than #; \
         no larger than #; no longer than #; not longer than #; less than or equal to #; \
         less or equal to #; # or less; # or fewer; not be greater than #; <= #",
    ),
    (
        AtLeast,
        "at least #; no less than #; not less than #; no fewer than #; not smaller than #; \
         greater than or equal to #; # or more; # or greater; >= #",
    ),
    (Below, "less than #; smaller than #; fewer than #; shorter than #"),
    (Above, "greater than #; more than #; larger than #; longer than #"),
    (
        Between,
        "between # and #; from # to #; from # through #; # through #; between # to #; range # to #; \
         [ # , # ]; [ # ... # ]; ( # ... # )",
    ),
    (Equals, "equal to #; equals #; equals to #"),
    (Positive, "positive; natural"),
    (NonNegative, "non negative; nonnegative"),
    (NonZero, "non zero; nonzero; not zero"),
    (NonEmpty, "non empty; nonempty; not empty"),
    (Even, "even"),
    (Odd, "odd"),
    (Prime, "prime"),
    (MultipleOf, "divisible by #; multiple of #; multiples of #"),
    (Divides, "divides #; divisor of #"),
    (OfLength, "length #; size #; # in length; length exactly #; length is #; length equals #"),
    (SameLength, "same length; equal length; same lengths; equal lengths; same size"),
    (
        Distinct,
        "distinct; different; unique; no duplicates; no duplicate; not contain duplicates; \
         not contain duplicate; not contain any duplicates; no repeated; without duplicates; \
         not coincide; no two of them are equal; at most once; no more than once; \
         not contain two or more same",
    ),
    (
        DistinctRows,
        "no two * coincide; no two * are equal; no two * are the same; no two * are identical",
    ),
    (Sorted, "sorted; non decreasing; nondecreasing; non descending"),
    (Ascending, "ascending; increasing"),
    (Descending, "descending; decreasing; non increasing; nonincreasing; non ascending"),
    (Strictly, "strictly"),
    (Permutation, "permutation; permutations"),
    (Lower, "lowercase; lower case; lower; small"),
    (Upper, "uppercase; upper case; upper; capital; large; big"),
    (Binary, "binary; zeroes and ones; zeros and ones; ones and zeroes; ones and zeros"),
    (Printable, "printable; ascii"),
    (Space, "space; spaces"),
    (Brackets, "parentheses; parenthesis; round brackets"),
    (
        NoLeadingZero,
        "no leading zeros; no leading zeroes; without leading zeros; without leading zeroes; \
         not contain leading zeros; not contain leading zeroes; not contain any leading zeros; \
         not contain any leading zeroes; not have leading zeros; not have leading zeroes; \
         not have any leading zeros; without any leading zeros; not be any leading zeros",
    ),
    (
        Decimals,
        "at most # decimal places; up to # decimal places; exactly # decimal places; \
         with # decimal places; at most # * after the decimal point; \
         no more than # * after the decimal point; not more than # * after the decimal point; \
         exactly # * after the decimal point; with # * after the decimal point",
    ),
    (Once, "exactly once; exactly one"),
    (Tree, "tree; trees"),
    (SearchTree, "binary search tree; bst"),
    (Connected, "connected"),
    (Acyclic, "acyclic; dag; no cycles"),
    (Simple, "simple"),
    (
        NoLoops,
        "no self loops; no loops; no self edges; or self loops; or loops; nor loops; \
         not contain self loops; not contain loops; without self loops; without loops",
    ),
    (
        NoRepeatedEdges,
        "no multiple edges; no multi edges; no repeated edges; no duplicate edges; \
         no parallel edges; or multiple edges; or multi edges; or repeated edges; \
         or duplicate edges; or parallel edges; and multiple edges; nor multiple edges; \
         not contain multiple edges; without multiple edges; no duplicate roads; \
         no repeated connections; at most one * between; no more than one * between; \
         connected by at most one; connected by no more than one; linked by at most one; \
         linked by no more than one",
    ),
    (
        Property,
        "coprime; relatively prime; composite; perfect square; square number; power of two; \
         palindrome; palindromic; balanced; regular bracket; correct bracket; not all; no two; \
         convex; irreducible",
    ),
    (
        Qualifier,
        "adjacent; neighboring; neighbouring; consecutive; maximum; minimum; largest; smallest; \
         first; last; answer; product",
    ),
    (Sign('.'), "period; periods; dot; dots"),
    (Sign(','), "comma; commas"),
    (Sign('_'), "underscore; underscores; underline"),
    (Sign('?'), "question mark; question marks"),
    (Sign('*'), "asterisk; asterisks"),
    (Length, "length; lengths; size; long; number of characters; number of letters"),
    (Sum, "sum; total"),
    (Magnitude, "absolute value; absolute values"),
    (Nodes, "node; nodes; number of nodes; number of the nodes"),
    (Graph, "graph; edge; edges; binary tree; binary trees"),
    (
        AtLeastOne,
        "there is an # such that; there exists # such that; there exists an # such that; \
         contains all of; contains each of; contains both",
    ),
    (And, "and"),
    (Or, "or; one of"),
    (But, "but; however; and is; and are"),
    (Implies, "implies"),
    (
        If,
        "if; when; whenever; otherwise; unless; for each # such that; for every # such that; \
         for all # such that",
    ),
    (
        Restricts,
        "no; not; none; never; cannot; can not; may not; must not; nor; neither; without; exist; \
         exists; except; same; than; at most; at least; chronological; chronologically; correct; \
         possible; <; <=; >; >=; !=",
    ),
    (
        Guarantee,
        "guaranteed; additional constraint; always; only if; guarantee; guarantees; you may assume; you can assume that; generated such; \
         generated so",
    ),
    (
        Explains,
        "—; -; where; denoting; denotes; denote; representing; represents; represent; indicating; \
         indicates; indicate; describing; describes; means; meaning; which; stands for; stand for; \
         shows; connected by; connected with; connected to; specifying; corresponding to; that is",
    ),
    (Restates, "i . e; in other words; that is ,; it means that; namely"),
    (
        Remark,
        "may; can contain; can have; can be empty; can coincide; can be equal; can repeat; \
         can be repeated; can consider; can assume; can use; allowed; not necessarily; not necessary; not guaranteed; \
         numbered; indexed; following format; following form; following formats; following forms; \
         arbitrary order; any order; independent; description of; descriptions of",
    ),
    (
        Advice,
        "please; specifier; specificator; preferred; preffered; integer type; fast input; hacks; no limit; not bounded",
    ),
    (
        Separated,
        "separated; separated by a space; separated by spaces; separated by space; \
         separated by one space; separated by a single space; separated by single spaces; \
         separated by single space; separated with spaces; separated with a space; \
         separated with a single space; separated by exactly one space",
    ),
    (Ordinal, "# th"),
    (Spacing, "space separated; english; latin; pairwise; single; real"),
    (
        Filler,
        "the; all; of; a; an; is; are; be; will; it; its; that; such; so; only; given; each; every; \
         both; either; in; to; with; has; have; there; value; values; element; elements; entries; \
         array; arrays; list; lists; sequence; input; inputs; data; file; test; \
         order; valid; linked; numeric; form; forms; forming; itself; any; by; inclusive; \
         inclusively; as; made; up; does; do; following; also; within; composed; among; across; \
         over; their; contain; contains; containing; consist; consists; consisting; \
         arranged; on; from; for; then; these; them; they; this; here; \
         next; exactly; respectively; correspondingly; range; satisfies; satisfy; holds; \
         hold; appears; occurs; standard; note; at; lines; must; whose; can range; can vary; \
         can contain only; can only contain; can be only; can only be; may contain only; \
         one per line; one in a line; each other; one another; \
         without spaces; without any spaces; \
         not separated with spaces; not separated by spaces; except for the zero itself; \
         except the zero itself; except for zero itself; case sensitive; query; \
         plus; minus; listed; described; those; assume; please note; \
         | * | denotes the length of string *; | * | denotes the length of a string *; \
         | * | denotes the length of the string *",
    ),
];
