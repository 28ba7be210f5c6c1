//! How different terminals answer questions about themselves.

pub const STATUS: &str = "\x1b[0n";
pub const CELL: (u16, u16) = (10, 20);

/// An empty answer is not given at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Persona {
    pub name: &'static str,
    pub features: &'static str,
    pub sixel_colors: &'static str,
    pub tells_cell_size: bool,
    /// How many times it says that it has drawn what was sent.
    pub statuses: usize,
}

pub const PLAIN: Persona = Persona {
    name: "",
    features: "62;22",
    sixel_colors: "",
    tells_cell_size: true,
    statuses: usize::MAX,
};
pub const SIXEL: Persona =
    Persona { name: "XTerm(379)", features: "63;1;2;4;6", sixel_colors: "256", ..PLAIN };
pub const KITTY: Persona = Persona { name: "kitty(0.42.1)", features: "62;", ..PLAIN };

impl Persona {
    /// Its answers to the questions in `output`.
    pub fn answers(&mut self, output: &[u8]) -> String {
        let given = |start: &str, answer: &str, end: &str| match answer {
            "" => String::new(),
            _ => format!("{start}{answer}{end}"),
        };
        let mut answers = String::new();
        for sequence in output.split(|&byte| byte == 0x1b) {
            answers += &match sequence {
                b"[>0q" => given("\x1bP>|", self.name, "\x1b\\"),
                b"[c" => given("\x1b[?", self.features, "c"),
                b"[?1;1;0S" => given("\x1b[?1;0;", self.sixel_colors, "S"),
                b"[16t" if self.tells_cell_size => format!("\x1b[6;{};{}t", CELL.1, CELL.0),
                b"[5n" if self.statuses > 0 => {
                    self.statuses -= 1;
                    STATUS.into()
                }
                _ => String::new(),
            };
        }
        answers
    }
}
