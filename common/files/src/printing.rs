//! Users' text as it is safe to print: for a terminal, and for a shell.

use std::fmt::Display;
use std::path::Path;

/// The text with `?` for each control code but the line break, since a terminal would obey it.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "?")
}

/// JSON with the control codes escaped that it allows to stand raw, since a terminal obeys them.
pub fn printable_json(json: &str) -> String {
    let mut printable = String::with_capacity(json.len());
    for letter in json.chars() {
        match letter {
            '\u{7f}'..='\u{9f}' => printable += &format!("\\u{:04x}", u32::from(letter)),
            _ => printable.push(letter),
        }
    }
    printable
}

/// A path as one word of a command that the user can paste.
pub fn for_shell(path: &Path) -> String {
    let looks_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if looks_like_flag { Path::new(".").join(path) } else { path.to_owned() };
    cfg_select! {
        // Both of its shells take double quotes, and no name has one.
        windows => format!("\"{}\"", printable(path.display())),
        _ => os_display::Quotable::maybe_quote(&*path).to_string(),
    }
}
