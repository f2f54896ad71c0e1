//! The Japanese phrases. A stem stands for all its endings.

use super::Table;
use super::meaning::Meaning::*;

pub(super) const PHRASES: Table = &[
    (NewLine, "1 行目; 2 行目; 3 行目; 次の行; 最後の行"),
    (EachLine, "各行; # 行目"),
    (Lines, "# 行"),
    (Gives, "与えられる; 与えられます"),
    (TestCases, "テストケース; ケース"),
    (Number, "整数; 数値; 数; 個数"),
    (Pair, "組"),
    (Text, "文字列"),
    (Character, "文字"),
    (Letter, "英字; 英大小文字; アルファベット"),
    (Digit, "数字"),
    (AtMost, "# 以下; 高々 #; # 文字以下; # を超えない"),
    (AtLeast, "# 以上; # 文字以上"),
    (Below, "# 未満; # より小さい"),
    (Above, "# より大きい"),
    (Between, "# から # まで"),
    (Positive, "正の; 正; 自然数"),
    (NonNegative, "非負"),
    (NonEmpty, "空でない"),
    (Even, "偶数"),
    (Odd, "奇数"),
    (Prime, "素数"),
    (MultipleOf, "# の倍数"),
    (OfLength, "長さ # の; 長さが # の; 長さは # で"),
    (SameLength, "長さは等しい"),
    (Distinct, "相異な; 互いに異な; すべて異な; 全て異な"),
    (Ascending, "昇順"),
    (Descending, "降順"),
    (Permutation, "順列; 並べ替え; 並び替え"),
    (Lower, "英小文字; 小文字"),
    (Upper, "英大文字; 大文字"),
    (Once, "ちょうど 1 つ; ちょうど 1 回; ちょうど 1 個"),
    (Tree, "木"),
    (Connected, "連結"),
    (Simple, "単純"),
    (Qualifier, "隣り合う; 隣接する"),
    (Length, "長さ"),
    (Sum, "総和; 合計; 和"),
    (Magnitude, "絶対値"),
    (Graph, "グラフ; 辺"),
    (AtLeastOne, "であるような # が存在する; を全て含む; をすべて含む"),
    (And, "と; および; かつ"),
    (Or, "または; いずれか; どちらか; か; もしくは"),
    (Implies, "ならば; なら; のとき; 場合; なる # に対して"),
    (Restricts, "ない; ません; 存在; 少なくとも; 以上; 以下"),
    (Guarantee, "保証"),
    (Explains, "表す; 表し; 意味"),
    (Restates, "すなわち; つまり"),
    (Remark, "形式; 限らない; 限りません; 注意"),
    (Counter, "個の"),
    (Ordinal, "# 番目; # 個目"),
    (
        Filler,
        "は; が; の; を; に; で; も; る; り; す; た; て; である; です; あり; から; からなる; からな; \
         のみ; すべて; 全て; 各; 入力; される; された; 値; いずれも; それぞれ; \
         ともに; 与えられるグラフ; 与えられる入力; 与えられる数; 標準入力; ここで; ただし; 個; \
         について; における; おいて; 対する; 含まれる; 要素; 以下の; 1 つの入力; 空白区切り; \
         得られる; もの; 満たす; 中; 全; クエリ; また; なお; その後; 続く; この; \
         されます; こと; だけ; 登場する",
    ),
];
