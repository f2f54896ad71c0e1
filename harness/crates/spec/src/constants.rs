//! The numbers and words that a program names. It is likeliest to be wrong at or near them.

/// Numbers and words for a search to work into its inputs.
#[derive(Debug, Default)]
pub struct Constants {
    /// Integers, such as the 100 of `if n < 100`.
    pub numbers: Vec<i128>,
    /// The contents of strings and characters.
    pub words: Vec<String>,
}

impl Constants {
    /// The words that can be spelled in an alphabet, as indices into it. None is empty.
    pub(crate) fn words_in(&self, alphabet: &[char]) -> Vec<Vec<i128>> {
        let index_of = |letter: char| {
            let index = alphabet.iter().position(|&known| known == letter)?;
            Some(index as i128)
        };
        let spell = |word: &String| word.chars().map(index_of).collect::<Option<Vec<i128>>>();
        self.words.iter().filter(|word| !word.is_empty()).filter_map(spell).collect()
    }
}
