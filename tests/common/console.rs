//! The real program in a pseudo-terminal.

#[path = "persona.rs"]
pub mod persona;

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use persona::Persona;

pub const FRAME_END: &str = "\x1b[?2026l";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Console {
    pub terminal: vt100::Parser,
    /// Every byte that the program wrote, and when it last did.
    pub output: Vec<u8>,
    pub last_output: Instant,
    /// Whether nothing came when output was last waited for.
    pub is_quiet: bool,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub size: (u16, u16),
    keys: Arc<Mutex<Box<dyn Write + Send>>>,
    chunks: Receiver<(Vec<u8>, Instant)>,
}

pub fn command(home: &Path, arguments: &[&str]) -> CommandBuilder {
    program(env!("CARGO_BIN_EXE_ladders"), home, arguments)
}

/// With job control. `$LADDERS` is the program.
pub fn shell(home: &Path) -> CommandBuilder {
    let mut shell = program("sh", home, &["-i"]);
    shell.env("LADDERS", env!("CARGO_BIN_EXE_ladders"));
    shell.env_remove("ENV");
    shell
}

pub fn program(name: &str, home: &Path, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(name);
    command.args(arguments);
    command.cwd(home);
    command.env("LADDERS_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    let terminals = ["TMUX", "STY", "ZELLIJ", "TERM_PROGRAM", "WT_SESSION"];
    for variable in ["NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE"].into_iter().chain(terminals) {
        command.env_remove(variable);
    }
    command
}

impl Console {
    pub fn start(home: &Path, size: (u16, u16), arguments: &[&str]) -> Self {
        Self::spawn(command(home, arguments), size, persona::PLAIN)
    }

    pub fn spawn(
        command: CommandBuilder,
        size @ (cols, rows): (u16, u16),
        mut persona: Persona,
    ) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, chunks)) = (pair.master.try_clone_reader().unwrap(), channel());
        let keys = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let answers = Arc::downgrade(&keys);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            let mut unanswered = Vec::new();
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let time = Instant::now();
                unanswered.extend(&buffer[..count]);
                // A question ends in a letter, and one that is cut short waits for its end.
                let end =
                    unanswered.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |at| at + 1);
                if let Some(keys) = answers.upgrade() {
                    let _ = keys
                        .lock()
                        .unwrap()
                        .write_all(persona.answers(&unanswered[..end]).as_bytes());
                }
                unanswered.drain(..end);
                let _ = sender.send((buffer[..count].to_vec(), time));
            }
        });
        let terminal = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Self {
            terminal,
            output: Vec::new(),
            last_output: Instant::now(),
            is_quiet: false,
            child,
            master: pair.master,
            size,
            keys,
            chunks,
        }
    }

    pub fn screen(&self) -> String {
        let screen = self.terminal.screen();
        screen.rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// On a screen, Space and Enter are let go again, or two in a row would be one that is held.
    pub fn send(&mut self, keys: &str) {
        let mut keys = keys.to_owned();
        if self.terminal.screen().alternate_screen() && keys.trim().is_empty() {
            keys = keys.replace(' ', " \x1b[32;1:3u").replace('\r', "\r\x1b[13;1:3u");
        }
        self.keys.lock().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn resize(&mut self, size @ (cols, rows): (u16, u16)) {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self.size = size;
    }

    /// How often the program has written `sequence`.
    pub fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.output).matches(sequence).count()
    }

    /// The output up to the end of the last frame.
    pub fn whole_frames(&self) -> &[u8] {
        let last =
            self.output.windows(FRAME_END.len()).rposition(|end| end == FRAME_END.as_bytes());
        &self.output[..last.map_or(0, |start| start + FRAME_END.len())]
    }

    fn read(&mut self, patience: Duration) -> bool {
        let chunk = self.chunks.recv_timeout(patience);
        self.is_quiet = chunk.is_err();
        let Ok((chunk, time)) = chunk else { return false };
        self.terminal.process(&chunk);
        self.output.extend(chunk);
        self.last_output = time;
        true
    }

    /// Reads until the program pauses.
    pub fn drain(&mut self) {
        while self.read(Duration::from_millis(30)) {}
    }

    pub fn wait_until(&mut self, what: &str, is_met: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_met(self) {
            assert!(Instant::now() < deadline, "no sign of {what} in:\n{}", self.screen());
            if !self.read(Duration::from_millis(20)) {
                std::thread::yield_now();
            }
        }
    }

    pub fn wait(&mut self, what: &str, is_met: impl Fn(&str) -> bool) {
        self.wait_until(what, |console| is_met(&console.screen()));
    }

    pub fn expect(&mut self, text: &str) {
        self.wait(text, |screen| screen.contains(text));
    }

    pub fn press(&mut self, keys: &str, then: &str) {
        self.send(keys);
        self.expect(then);
    }

    /// Reads to the end, and gives the exit status.
    pub fn finish(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
