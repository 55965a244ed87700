//! Plays a game through the library, so that a test can look at every tick.

use std::path::Path;

use filmation::{Input, Inspection, Object, Options, Playable, Screen};

pub struct Player(pub Box<dyn Playable>);

impl Player {
    /// In the named room, past any title.
    pub fn in_room(game: impl AsRef<Path>, room: &str) -> Self {
        let mut options = Options::default();
        options.room = Some(room.to_owned());
        Self(filmation::open(game, &options).unwrap())
    }

    pub fn hold(&mut self, input: Input, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.0.tick(input).unwrap();
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Input::empty(), ticks)
    }

    pub fn state(&self) -> Inspection {
        self.0.inspect()
    }

    pub fn all(&self, kind: &str) -> Vec<Object> {
        let mut objects = self.state().objects;
        objects.retain(|object| object.kind == kind);
        objects
    }

    /// Where the first thing of this kind is.
    pub fn place_of(&self, kind: &str) -> [f64; 3] {
        self.all(kind)[0].at
    }

    pub fn screen(&mut self) -> Screen {
        let mut screen = Screen::default();
        self.0.draw(&mut screen);
        screen
    }
}
