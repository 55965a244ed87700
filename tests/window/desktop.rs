//! A display of the test's own, with the game's window on it.
//!
//! Nothing here depends on how fast the machine is. To know that the window has dealt with
//! some keys, a test asks for a screenshot after them and waits to be told of it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::support::{Outcome, Scratch};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked, not killed, so that Xvfb clears its socket away.
            terminate(&self.0);
            self.0.wait().ok();
        }
    }
}

fn terminate(process: &Child) {
    let kill = format!("kill {}", process.id());
    Command::new("sh").args(["-c", &kill]).status().ok();
}

pub struct Desktop {
    _server: Process,
    name: String,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    game: Process,
    id: String,
    stderr: Receiver<String>,
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never came true: {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl Desktop {
    pub fn new() -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 800x600x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.unwrap());
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        Self {
            name: format!(":{}", lines.next().expect("Xvfb starts").unwrap()),
            _server: server,
        }
    }

    /// `filmation play`, on a machine with no sound device.
    pub fn command(&self, scratch: &Scratch, args: &str) -> Command {
        let mut command = scratch.command();
        command
            .args(["play", "--scale", "1"])
            .args(args.split_whitespace())
            .env("DISPLAY", &self.name)
            .env("ALSA_CONFIG_PATH", scratch.write("alsa.conf", ""));
        command
    }

    pub fn open(&self, scratch: &Scratch, args: &str) -> Window<'_> {
        let others = self.xdotool("search --name ^Filmation");
        let mut command = self.command(scratch, args);
        let game = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut game = Process(game.spawn().unwrap());
        let lines = BufReader::new(game.0.stderr.take().unwrap()).lines();
        let (sender, stderr) = mpsc::channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|l| sender.send(l)));
        let mut id = String::new();
        eventually("the window opens", || {
            let ended = game.0.try_wait().unwrap();
            assert_eq!(ended, None, "{:?}", stderr.iter().collect::<Vec<_>>());
            let found = self.xdotool("search --onlyvisible --name ^Filmation");
            let mut new = found.lines().filter(|id| !others.lines().any(|o| o == *id));
            id = new.next().unwrap_or_default().into();
            !id.is_empty()
        });
        self.xdotool(&format!("windowmove {id} 0 0 windowfocus {id}"));
        let window = Window {
            desktop: self,
            game,
            id,
            stderr,
        };
        window.keys("F12").says("Wrote");
        window
    }

    fn xdotool(&self, args: &str) -> String {
        let mut command = Command::new("xdotool");
        let command = command.args(args.split(' ')).env("DISPLAY", &self.name);
        let output = command.output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().into()
    }
}

impl Window<'_> {
    /// Runs xdotool's commands. `WINDOW` stands for this one.
    pub fn xdotool(&self, commands: &str) -> &Self {
        self.desktop.xdotool(&commands.replace("WINDOW", &self.id));
        self
    }

    /// Taps keys, each far more briefly than a tick.
    pub fn keys(&self, keys: &str) -> &Self {
        self.xdotool(&format!("key --delay 0 {keys}"))
    }

    /// Waits for a line on stderr with these words, and returns its last word.
    pub fn says(&self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.stderr.recv_timeout(PATIENCE).ok());
        let line = lines.find(|line| line.contains(words)).expect(words);
        line.rsplit(' ').next().unwrap().into()
    }

    /// Takes a screenshot, and returns its name. By then a tick has had all earlier keys.
    pub fn settle(&self) -> String {
        self.keys("F12").says("Wrote")
    }

    /// The window's pixels, as the server has them.
    pub fn pixels(&self) -> RgbImage {
        let (server, _) = x11rb::connect(Some(&self.desktop.name)).unwrap();
        let id = self.id.parse().unwrap();
        let size = server.get_geometry(id).unwrap().reply().unwrap();
        let asked = server.get_image(ImageFormat::Z_PIXMAP, id, 0, 0, size.width, size.height, !0);
        let bytes = asked.unwrap().reply().unwrap().data;
        RgbImage::from_fn(size.width.into(), size.height.into(), |x, y| {
            let at = 4 * (y * u32::from(size.width) + x) as usize;
            Rgb([bytes[at + 2], bytes[at + 1], bytes[at]])
        })
    }

    pub fn quit(self) -> Outcome {
        self.keys("Escape");
        self.outcome()
    }

    pub fn terminate(self) -> Outcome {
        terminate(&self.game.0);
        self.outcome()
    }

    fn outcome(mut self) -> Outcome {
        let game = &mut self.game.0;
        eventually("the game ends", || game.try_wait().unwrap().is_some());
        let mut stdout = String::new();
        let mut pipe = game.stdout.take().unwrap();
        pipe.read_to_string(&mut stdout).unwrap();
        Outcome {
            status: game.wait().unwrap().code(),
            stdout,
            stderr: self.stderr.iter().collect::<Vec<_>>().join("\n"),
        }
    }
}
