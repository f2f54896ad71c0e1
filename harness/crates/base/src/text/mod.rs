//! Decodes text, sorts names, suggests spellings, and makes any bytes safe to print.

mod colours;
mod decode;
mod names;
mod order;
mod paths;
mod phrases;
mod read;
mod shell;
mod utf16_check;
mod visible;
mod words;

pub use colours::{ColouredStream, without_colours};
pub use decode::{Decoded, decoded, needs_no_decoding};
pub use names::typed_name;
pub use order::natural_order;
pub use paths::{display_path, name_of, relative_name};
pub use phrases::{clip, counted, nearest_spelling, quoted, quoted_briefly, suggest};
pub use read::{
    LARGEST_HELD, LARGEST_SMALL_FILE, read_file_up_to, read_small_file, read_small_file_as_bytes,
};
pub use shell::{quote_word, split_words};
pub use visible::{visible, visible_lines, visible_message, visible_name};
pub use words::{has_piece, has_word, lines_with_any, span_of};
