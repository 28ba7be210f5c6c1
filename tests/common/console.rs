//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Console {
    pub terminal: vt100::Parser,
    /// Every byte that the program wrote, and when it last did.
    pub output: Vec<u8>,
    pub last_output: Instant,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    chunks: Receiver<(Vec<u8>, Instant)>,
}

pub fn command(home: &Path, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ladders"));
    command.args(arguments);
    command.cwd(home);
    command.env("LADDERS_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");
    command
}

impl Console {
    pub fn start(home: &Path, size: (u16, u16), arguments: &[&str]) -> Self {
        Self::spawn(command(home, arguments), size)
    }

    pub fn spawn(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, chunks)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((buffer[..count].to_vec(), Instant::now()));
            }
        });
        let (keys, terminal) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
        );
        Self {
            terminal,
            output: Vec::new(),
            last_output: Instant::now(),
            child,
            master: pair.master,
            keys,
            chunks,
        }
    }

    pub fn screen(&self) -> String {
        let screen = self.terminal.screen();
        screen.rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).and_then(|()| self.keys.flush()).unwrap();
    }

    fn read(&mut self, patience: Duration) -> bool {
        let Ok((chunk, time)) = self.chunks.recv_timeout(patience) else { return false };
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
