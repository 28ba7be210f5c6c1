//! What every page for a browser needs.

/// A user's words, as text.
pub fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `title` and `body` are HTML already, and `language` a checked tag.
pub fn page(language: &str, title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{style}</style>\n{body}</html>\n"
    )
}
