//! What every page for a browser needs.

/// It tells a page that can be written again from one that is the user's own.
pub const MARK: &str = r#"<meta name="generator" content="ladders">"#;

/// A user's words, as text.
pub fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `title` and `body` are HTML already, and `language` a checked tag.
pub fn page(language: &str, title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n{MARK}\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>{style}</style>\n{body}</html>\n"
    )
}
