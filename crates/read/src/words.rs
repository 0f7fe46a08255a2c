//! Words that programs and people put among their data.

/// pandas's list of what stands for an empty cell, in any case: see `na_values` of its `read_csv`.
const MISSING: [&str; 14] = [
    "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "1.#IND", "1.#QNAN", "<NA>", "N/A",
    "NA", "NULL", "NaN", "None",
];

const SUMMARIES: [&str; 22] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "avg",
    "mean",
    "median",
    "summe",
    "gesamt",
    "mittelwert",
    "somme",
    "moyenne",
    "suma",
    "soma",
    "totale",
    "totaal",
    "summa",
    "Итого",
    "Всего",
    "合計",
    "合计",
];

/// White space, and the characters of no width that come with text copied from a page.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}'
}

pub(crate) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub(crate) fn is_missing(cell: &str) -> bool {
    is_one_of(cell, &MISSING)
}

/// Whether a cell stands where a number would: a number, `NaN`, `true`, or a spreadsheet's `#REF!`.
pub(crate) fn is_value(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
        || crate::number::whole_number(cell, true).is_ok()
        || is_missing(cell)
        || is_one_of(cell, &["true", "false", "undefined", "nil"])
        || cell.starts_with('#') && cell.ends_with(['!', '?'])
}

/// Whether a cell names its row, as `piles` does in `piles,5,3`. A letter or two may be a slip.
pub(crate) fn is_label(cell: &str) -> bool {
    has_word(cell) && !is_value(cell) && !cell.contains(|c: char| c.is_ascii_digit())
}

pub(crate) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}

/// `Total`, `Grand total:` or `Sum of piles`.
pub(crate) fn is_summary(cell: &str) -> bool {
    let mut words = cell.trim_end_matches(':').split(' ');
    [words.next(), words.next_back()].into_iter().flatten().any(|word| is_one_of(word, &SUMMARIES))
}
