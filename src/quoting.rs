//! Users' names as they are safe to print: for a terminal, and for a shell.

use std::fmt::Display;
use std::path::Path;

/// The text with `?` for each control code but the line break, since a terminal would obey it.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "?")
}

/// A path as one word of a command that the user can paste.
pub fn for_shell(path: &Path) -> String {
    let looks_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if looks_like_flag { Path::new(".").join(path) } else { path.to_owned() };
    match path.to_str().filter(|name| !name.contains(char::is_control)) {
        _ if cfg!(windows) => format!("\"{}\"", printable(path.display())),
        Some(name) if !name.contains(['"', '$', '`', '\\', '!']) => format!("\"{name}\""),
        Some(name) => format!("'{}'", name.replace('\'', r"'\''")),
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}
