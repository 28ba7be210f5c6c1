//! Any text as numbers, words and bracketed groups, without its comments.

use std::ops::Range;

use crate::base::limits::VALUES;
use crate::base::report::Fault;

const DEEPEST: usize = 40;
/// The most characters of a type's arguments, as in `Map<number, number>`.
const LONGEST_TYPE: usize = 80;
const LINKS: [&str; 9] = ["=>", "->", "<-", ":=", ":", "=", "→", "-", "–"];

/// What a spreadsheet writes in place of a number. They must not pass for comments.
const SHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

#[derive(Debug)]
pub enum Token<'a> {
    Number(i64),
    /// Something with digits that is no whole number.
    Odd,
    /// Bare, or in quotes.
    Word(&'a str),
    /// Whatever joins a key to its value, or a start to its end.
    Link,
    Comma,
    Newline,
    Group(Vec<Nested<'a>>),
}

#[derive(Debug)]
pub struct Nested<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
}

impl<'a> Nested<'a> {
    pub fn number(&self) -> Option<i64> {
        if let Token::Number(number) = self.token { Some(number) } else { None }
    }

    pub fn word(&self) -> Option<&'a str> {
        if let Token::Word(word) = self.token { Some(word) } else { None }
    }

    pub fn group(&self) -> Option<&[Self]> {
        if let Token::Group(nodes) = &self.token { Some(nodes) } else { None }
    }

    pub fn is_link(&self) -> bool {
        matches!(self.token, Token::Link)
    }

    pub fn is_break(&self) -> bool {
        matches!(self.token, Token::Comma | Token::Newline)
    }

    pub fn is_newline(&self) -> bool {
        matches!(self.token, Token::Newline)
    }

    /// Whether it is or holds a number, understood or not.
    pub fn has_digits(&self) -> bool {
        match &self.token {
            Token::Number(_) | Token::Odd => true,
            Token::Group(nodes) => nodes.iter().any(Self::has_digits),
            _ => false,
        }
    }
}

/// Of the text from byte `from` on.
pub fn parse(text: &str, from: usize) -> Result<Vec<Nested<'_>>, Fault> {
    let lex = |comment| Lexer { text, at: from, count: 0, comment }.sequence(None, 0);
    // Where `//` as a comment swallows a bracket, it is Python's division.
    lex("//").or_else(|fault| lex("#").map_err(|_| fault))
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    count: usize,
    comment: &'static str,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn follows(&self, test: impl Fn(char) -> bool) -> bool {
        self.text[..self.at].ends_with(test)
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|sign| !test(sign)).unwrap_or(self.rest().len()))
    }

    /// Up to the bracket that closes the one at `opened`, or to the end.
    fn sequence(&mut self, opened: Option<usize>, depth: usize) -> Result<Vec<Nested<'a>>, Fault> {
        let mut nodes = Vec::<Nested>::new();
        while let Some(sign) = self.rest().chars().next() {
            let start = self.at;
            let fault = |message: &str, help| {
                Err(Fault::new((start..start + sign.len_utf8()).into(), message, help))
            };
            let token = match sign {
                '(' | '[' | '{' if depth == DEEPEST => {
                    return fault("the brackets are too deeply nested", "give the jumps alone");
                }
                '(' | '[' | '{' => {
                    self.at += 1;
                    // A value may begin on the line after its key, or after its constructor.
                    let is_made = sign == '{' && self.text[..start].trim_end().ends_with(')');
                    if matches!(&nodes[..], [.., link, last] if (is_made || link.is_link()) && last.is_newline())
                    {
                        nodes.pop();
                    }
                    Some(Token::Group(self.sequence(Some(start), depth + 1)?))
                }
                ')' | ']' | '}' if opened.is_none() => {
                    return fault("this bracket closes nothing", "remove it");
                }
                ')' | ']' | '}' => {
                    self.at += 1;
                    return Ok(nodes);
                }
                _ => self.token(sign, depth, nodes.last().and_then(Nested::number).is_some()),
            };
            self.count += usize::from(token.is_some());
            if let Some(excess) = VALUES.excess(self.count as f64 / 2.0) {
                return fault(&excess, "give fewer jumps");
            }
            nodes.extend(token.map(|token| Nested { token, span: start..self.at }));
        }
        let Some(start) = opened else { return Ok(nodes) };
        Err(Fault::new((start..start + 1).into(), "this bracket is never closed", "close it"))
    }

    /// `None` for what says nothing.
    fn token(&mut self, sign: char, depth: usize, is_after_number: bool) -> Option<Token<'a>> {
        let rest = self.rest();
        let is_digit = |sign: char| sign.is_ascii_digit();
        let is_minus = "-−".contains(sign)
            && rest[sign.len_utf8()..].starts_with(is_digit)
            && !self.follows(is_digit);
        let is_change = (rest.starts_with('+') && rest[1..].starts_with(is_digit))
            || (rest.starts_with("<-") && is_after_number);
        if is_change {
            // `3: +8` and `6 <- 17` do not mean what the same numbers would without their signs.
            self.take_while(|sign| "+<-".contains(sign));
            self.take_while(is_digit);
            Some(Token::Odd)
        } else if let Some(error) = SHEET_ERRORS.iter().find(|error| rest.starts_with(**error)) {
            self.take(error.len());
            Some(Token::Odd)
        } else if self.skip_remark() {
            None
        } else if sign.is_numeric() || is_minus {
            let first = self.take(sign.len_utf8()).len();
            let length =
                first + self.take_while(|sign| sign.is_alphanumeric() || "._".contains(sign)).len();
            Some(number(&rest[..length]).map_or(Token::Odd, Token::Number))
        } else if sign.is_alphabetic() || sign == '_' {
            let is_part = |sign: char| sign.is_alphanumeric() || "_'’".contains(sign);
            Some(Token::Word(self.take_while(is_part)))
        } else if let Some(inside) = self.quoted(sign) {
            let is_numeric =
                inside.contains(char::is_numeric) && !inside.contains(char::is_alphabetic);
            let number = || number(inside.trim()).map_or(Token::Odd, Token::Number);
            Some(if is_numeric { number() } else { Token::Word(inside) })
        } else if let Some(link) = LINKS.iter().find(|link| rest.starts_with(**link)) {
            self.take(link.len());
            Some(Token::Link)
        } else if "\r\n".contains(sign) {
            self.take_while(|sign| "\r\n".contains(sign));
            Some(Token::Newline)
        } else {
            self.take(sign.len_utf8());
            (",;|".contains(sign) || (sign == '\t' && depth == 0)).then_some(Token::Comma)
        }
    }

    /// A comment, a docstring, a type's arguments or the like. Gives whether there was one.
    fn skip_remark(&mut self) -> bool {
        let rest = self.rest();
        let blocks = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("=begin", "=end")];
        let block = blocks.into_iter().find(|(open, _)| rest.starts_with(open));
        let idle = ["#define", "::", "as const"].into_iter().find(|idle| rest.starts_with(idle));
        let length = if let Some((open, close)) = block {
            let inside = rest[open.len()..].find(close);
            inside.map_or(rest.len(), |inside| open.len() + inside + close.len())
        } else if let Some(idle) = idle {
            idle.len()
        } else if ["f'", "r'", "b'"].iter().any(|prefix| rest.starts_with(prefix)) {
            1
        } else if ["#", self.comment, "```"].iter().any(|mark| rest.starts_with(mark)) {
            rest.find(['\r', '\n']).unwrap_or(rest.len())
        } else if rest.starts_with('<')
            && !rest.starts_with("<-")
            && self.follows(char::is_alphabetic)
        {
            let is_of_a_type =
                |sign: &u8| sign.is_ascii_alphanumeric() || b"<>[], _:".contains(sign);
            let signs = rest.bytes().take(LONGEST_TYPE).take_while(is_of_a_type).count();
            rest[..signs].rfind('>').map_or(0, |end| end + 1)
        } else {
            0
        };
        self.at += length;
        length > 0
    }

    /// What stands in quotes that close on this line. An apostrophe opens none, nor does an escaped quote.
    fn quoted(&mut self, sign: char) -> Option<&'a str> {
        let is_quote = sign == '"' || ("'`".contains(sign) && !self.follows(char::is_numeric));
        let inside =
            self.rest().get(1..).filter(|_| is_quote && !self.follows(|sign| sign == '\\'))?;
        let mut is_escaped = false;
        let ends = |next: char| {
            let closes = next == sign && !is_escaped;
            is_escaped = next == '\\' && !is_escaped;
            closes || next == '\n'
        };
        let length = inside.find(ends).filter(|&length| inside[length..].starts_with(sign))?;
        self.at += length + 2;
        Some(&inside[..length])
    }
}

/// Spreadsheets write 30 as 30.0, and R as 30L. A sentence may end with it.
fn number(text: &str) -> Option<i64> {
    let text = text.trim_end_matches(['L', '.']);
    let whole = text
        .split_once('.')
        .filter(|(_, places)| places.len() < 3 && places.bytes().all(|digit| digit == b'0'));
    whole.map_or(text, |(whole, _)| whole).replace('−', "-").parse().ok()
}
