//! The syntax of one tag.

/// Without one of these a game would be misread, so they never pass for markup or a remark.
const STANDARD_NAMES: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"];

pub(super) fn is_standard(name: &str) -> bool {
    STANDARD_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a text begins with what is meant as a tag, well formed or not.
pub(crate) fn is_attempt(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|inside| {
        let inside = inside.trim_start();
        let rest = inside.trim_start_matches(|letter| is_name_letter(letter) && letter != '=');
        let name = &inside[..inside.len() - rest.len()];
        is_standard(name) && !rest.starts_with(']')
            || rest.trim_start().starts_with(['"', '\'', '“', '”', '„'])
    })
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter)
}

/// The name and value of the tag that begins the text, and its length.
pub(super) fn parse(text: &str) -> Option<(String, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|letter| !is_name_letter(letter))?);
    let mut letters = rest.trim_start().chars();
    let closing_quotes: &[char] = match letters.next().filter(|_| !name.is_empty())? {
        '"' => &['"'],
        '“' | '”' | '„' => &['”', '“', '"'],
        _ => return None,
    };
    let mut value = String::new();
    loop {
        let letter = letters.next()?;
        let after = letters.as_str();
        // Only the quote before the bracket ends the value, since many programs escape none.
        if closing_quotes.contains(&letter)
            && let Some(rest) = after.trim_start().strip_prefix(']')
        {
            return Some((name.to_owned(), value, text.len() - rest.len()));
        }
        // Many programs also do not escape the backslash that ends a Windows path.
        let ends_line =
            || after.strip_prefix("\"]").is_some_and(|rest| rest.trim_start().is_empty());
        let is_escape = letter == '\\' && after.starts_with(['\\', '"']) && !ends_line();
        value.push(if is_escape { letters.next()? } else { letter });
    }
}
