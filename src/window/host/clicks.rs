//! Every mouse click under X11.
//!
//! minifb keeps only a button's last state, so a click shorter than a tick, such as a tap
//! on a touchpad, would be lost. An invisible child window takes the button events instead.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::window::event::Mouse;

/// The parent clips its child, which so never needs resizing.
const LARGEST: u16 = i16::MAX as u16;

pub struct Clicks(RustConnection);

impl Clicks {
    pub fn listen(parent: u32) -> Result<Self> {
        let (server, _) = RustConnection::connect(None)?;
        let child = server.generate_id()?;
        let buttons = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let (class, wanted) = (
            WindowClass::INPUT_ONLY,
            CreateWindowAux::new().event_mask(buttons),
        );
        server.create_window(
            0, child, parent, 0, 0, LARGEST, LARGEST, 0, class, 0, &wanted,
        )?;
        server.map_window(child)?.check()?;
        Ok(Self(server))
    }

    /// The gestures since the last call, with their places in the window.
    pub fn take(&self) -> impl Iterator<Item = (Mouse, [i32; 2])> {
        std::iter::from_fn(|| self.0.poll_for_event().ok()?).filter_map(|event| {
            let (button, down) = match event {
                Event::ButtonPress(button) => (button, true),
                Event::ButtonRelease(button) => (button, false),
                _ => return None,
            };
            let gesture = match (button.detail, down) {
                (1, true) => Mouse::Down,
                (1, false) => Mouse::Up,
                (3, true) => Mouse::RightClick,
                (4, true) => Mouse::Wheel(-1),
                (5, true) => Mouse::Wheel(1),
                _ => return None,
            };
            Some((gesture, [button.event_x, button.event_y].map(i32::from)))
        })
    }
}
