//! Settings: all of a room or a card that is not a box. See `runtime/view/frame.asm`, and
//! `paint.asm` and `stamps.asm` in `runtime/draw`.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::looks::ink_byte;
use super::memory::{Memory, Use};
use super::picture::{Bounds, Picture};
use super::sprites::{Exhibit, Gallery, MAX_HEIGHT, Trimmed, has_stray_ink};
use super::thinning::thinned;
use crate::engine::attribute::{Attribute, Colour};
use crate::engine::geometry::ScreenPoint;
use crate::engine::rules::card::{Card, Content, Stamp};
use crate::engine::rules::game::{Game, SpriteId};
use crate::engine::rules::room::Room;
use crate::engine::screen::Screen;
use crate::engine::sprite::{Flips, Sprite};

const END_OF_STAMPS: u8 = 0xFF;

/// The runtime's `STAMP_` numbers.
#[derive(Clone, Copy)]
enum Sort {
    Picture,
    Text,
    Title,
    Lives,
    Carried,
}

/// A sprite at a place that never changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fixed {
    sprite: SpriteId,
    corner: [i16; 2],
    flips: Flips,
}

/// The same, as it is in a gallery.
#[derive(Clone, Copy)]
pub struct Hung {
    pub exhibit: Exhibit,
    pub corner: ScreenPoint,
    pub mirror: bool,
}

/// The sprites of a game's backdrops and stamps.
pub struct Settings<'a> {
    game: &'a Game,
    trimmed: HashMap<(SpriteId, bool), Option<Trimmed>>,
    /// The characters in use, in the order of their numbers.
    glyphs: Vec<char>,
}

fn fixed(sprite: SpriteId, corner: [i16; 2], mirror: bool) -> Fixed {
    let flips = Flips {
        mirror,
        upside_down: false,
    };
    Fixed {
        sprite,
        corner,
        flips,
    }
}

fn corner_of(stamp: &Stamp) -> [i16; 2] {
    stamp.at.map(|cell| i16::from(cell) * 8)
}

fn pieces(room: &Room) -> impl Iterator<Item = Fixed> {
    (room.backdrop.iter())
        .map(|piece| fixed(piece.sprite, [piece.at.column, piece.at.row], piece.mirror))
}

fn all_stamps(game: &Game) -> impl Iterator<Item = &Stamp> {
    let cards = [&game.title, &game.won, &game.lost].into_iter().flatten();
    cards.flat_map(|card| &card.stamps).chain(&game.panel)
}

/// Each kind that can be carried, with its picture on this stamp if it has one.
fn carried(game: &Game, stamp: &Stamp) -> Vec<(u16, Option<Fixed>)> {
    let things = game.things.iter().map(|thing| thing.kind.0);
    let picture = |kind: u16| {
        let look = &game.kinds[usize::from(kind)].look;
        let fixed = look.front.first().map(|&sprite| Fixed {
            sprite,
            corner: corner_of(stamp),
            flips: look.flips,
        });
        (kind, fixed)
    };
    let kinds: BTreeSet<u16> = things
        .filter(|&kind| game.kinds[usize::from(kind)].carryable)
        .collect();
    kinds.into_iter().map(picture).collect()
}

impl<'a> Settings<'a> {
    pub fn gather(game: &'a Game, gallery: &mut Gallery) -> Result<Self> {
        let mut all: Vec<Fixed> = game.rooms.iter().flat_map(pieces).collect();
        let mut characters = BTreeSet::new();
        for stamp in all_stamps(game) {
            match &stamp.content {
                &Content::Picture { sprite, mirror } => {
                    all.push(fixed(sprite, corner_of(stamp), mirror))
                }
                Content::Carried => all.extend(
                    carried(game, stamp)
                        .into_iter()
                        .filter_map(|(_, fixed)| fixed),
                ),
                Content::Text(text) => characters.extend(text.chars()),
                Content::RoomTitle { .. } => {
                    characters.extend(game.rooms.iter().flat_map(|room| room.title.chars()))
                }
                Content::Lives => characters.extend('0'..='9'),
            }
        }
        let mut glyphs: Vec<char> = characters.into_iter().collect();
        glyphs.sort_by_key(|character| !character.is_ascii_digit());
        let mut settings = Self {
            game,
            trimmed: HashMap::new(),
            glyphs,
        };
        let thinned = thinned(game);
        for fixed in all {
            let (whole, upside_down) = (game.sprite(fixed.sprite), fixed.flips.upside_down);
            let sprite = thinned.get(&fixed.sprite).unwrap_or(whole);
            let stray_ink = has_stray_ink(whole);
            (settings.trimmed.entry((fixed.sprite, upside_down)))
                .or_insert_with(|| gallery.add(&[sprite], upside_down, stray_ink));
            let Some(hung) = settings.hang(fixed) else {
                continue;
            };
            let height = gallery.sprite(hung.exhibit).height();
            ensure!(
                height <= MAX_HEIGHT,
                "a picture on a card or backdrop is {height} pixels high, and the limit on a Spectrum is {MAX_HEIGHT}"
            );
            if stray_ink && fixed.corner[0] % 8 == 0 {
                gallery.may_align(hung.exhibit, hung.mirror);
            }
        }
        Ok(settings)
    }

    fn hang(&self, fixed: Fixed) -> Option<Hung> {
        let trimmed = self.trimmed[&(fixed.sprite, fixed.flips.upside_down)].as_ref()?;
        let ([column, row], mirror) = (fixed.corner, fixed.flips.mirror);
        Some(Hung {
            exhibit: trimmed.frames[0],
            corner: trimmed.corner(ScreenPoint { column, row }, mirror),
            mirror,
        })
    }

    /// The pieces of a room's backdrop.
    pub fn backdrop(&self, room: &Room) -> impl Iterator<Item = Hung> {
        pieces(room).filter_map(|piece| self.hang(piece))
    }

    /// Stores them all, and points the runtime at them.
    pub fn store(&self, memory: &mut Memory, gallery: &Gallery) {
        let mut packer = Packer {
            settings: self,
            memory,
            gallery,
        };
        let game = self.game;
        let panel = packer.stamps(&game.panel);
        let rooms: Vec<u8> = (game.rooms.iter())
            .flat_map(|room| packer.room(room, panel).to_le_bytes())
            .collect();
        let by_phase = [&game.title, &None, &None, &game.won, &game.lost];
        let cards = by_phase.map(|card| {
            card.as_ref()
                .map_or(0, |card| packer.card(card))
                .to_le_bytes()
        });
        memory.set("cards", cards.as_flattened());

        let font: Vec<u8> = (self.glyphs.iter())
            .flat_map(|&glyph| rows(game.font.glyph(glyph)))
            .collect();
        let kinds: Vec<u8> = game.things.iter().map(|thing| thing.kind.0 as u8).collect();
        for (name, purpose, bytes) in [
            ("settings", Use::Rooms, rooms),
            ("font", Use::Cards, font),
            ("thing_kinds", Use::Cards, kinds),
        ] {
            let address = memory.put(purpose, &bytes);
            memory.set(name, &address.to_le_bytes());
        }
    }
}

fn rows(glyph: &Sprite) -> [u8; 8] {
    std::array::from_fn(|y| {
        let ink = |x| u8::from(glyph.pixel(x, y as u16, Flips::default()).ink);
        (0..8).fold(0, |byte, x| byte << 1 | ink(x))
    })
}

struct Packer<'a> {
    settings: &'a Settings<'a>,
    memory: &'a mut Memory,
    gallery: &'a Gallery,
}

/// A list's address, and the first row that it reaches.
type Stamps = [u8; 3];

fn setting(
    attribute: Attribute,
    border: Colour,
    backdrop: u16,
    stamps: Stamps,
    title: u16,
) -> Vec<u8> {
    [
        &[attribute.0, border as u8][..],
        &backdrop.to_le_bytes(),
        &stamps,
        &title.to_le_bytes(),
    ]
    .concat()
}

impl Packer<'_> {
    fn picture(&mut self, fixed: Fixed) -> Option<Picture> {
        let hung = self.settings.hang(fixed)?;
        (self.gallery).picture(self.memory, hung.exhibit, hung.corner, hung.mirror)
    }

    fn room(&mut self, room: &Room, panel: Stamps) -> u16 {
        let pictures: Vec<Picture> = pieces(room)
            .filter_map(|piece| self.picture(piece))
            .collect();
        // A group for each wall: a tile seldom meets both, and rooms often share one.
        let on_left = |picture: &Picture| {
            usize::from(picture.bounds.left + picture.bounds.right) < Screen::COLUMNS
        };
        let mut groups = Vec::new();
        for group in pictures.chunk_by(|a, b| on_left(a) == on_left(b)) {
            let bounds = (group.iter()).fold(group[0].bounds, |all, piece| all.union(piece.bounds));
            let mut bytes = [&bounds.bytes()[..], &[group.len() as u8]].concat();
            bytes.extend(group.iter().flat_map(|piece| piece.bytes()));
            groups.extend(self.memory.put(Use::Rooms, &bytes).to_le_bytes());
        }
        groups.extend([0, 0]);
        let backdrop = self.memory.put(Use::Rooms, &groups);

        let shows_title = |stamp: &Stamp| matches!(stamp.content, Content::RoomTitle { .. });
        let mut title = Vec::new();
        if self.settings.game.panel.iter().any(shows_title) {
            title = self.glyph_numbers(&room.title, usize::from(u8::MAX));
        }
        title.insert(0, title.len() as u8);
        let title = self.memory.put(Use::Rooms, &title);
        let bytes = setting(room.attribute, room.border, backdrop, panel, title);
        self.memory.put(Use::Rooms, &bytes)
    }

    fn card(&mut self, card: &Card) -> u16 {
        let nothing = self.memory.put(Use::Rooms, &[0, 0]);
        let bytes = setting(
            card.attribute,
            card.border,
            nothing,
            self.stamps(&card.stamps),
            nothing,
        );
        // Never shared with a room, since the runtime tells settings apart by their addresses.
        self.memory.put_apart(Use::Cards, &bytes)
    }

    fn glyph_numbers(&self, text: &str, most: usize) -> Vec<u8> {
        let number = |character| {
            self.settings
                .glyphs
                .iter()
                .position(|&glyph| glyph == character)
        };
        text.chars()
            .take(most)
            .filter_map(number)
            .map(|number| number as u8)
            .collect()
    }

    fn stamps(&mut self, stamps: &[Stamp]) -> Stamps {
        let (mut bytes, mut top) = (Vec::new(), u8::MAX);
        for stamp in stamps {
            if let Some((sort, picture)) = self.stamp(stamp) {
                let [byte, bit] = stamp
                    .when
                    .map_or([0; 2], |flag| [flag.0 / 8, 1 << (flag.0 % 8)]);
                bytes.extend(picture.bytes());
                bytes.extend([ink_byte(stamp.ink), sort as u8, byte, bit]);
                top = top.min(picture.bounds.top);
            }
        }
        bytes.push(END_OF_STAMPS);
        let [low, high] = self.memory.put(Use::Cards, &bytes).to_le_bytes();
        [low, high, top]
    }

    /// Nothing, for a stamp that can never show.
    fn stamp(&mut self, stamp: &Stamp) -> Option<(Sort, Picture)> {
        let [column, row] = corner_of(stamp);
        let line = |cells: usize| {
            let width = 8 * cells.min(Screen::COLUMNS) as u16;
            Bounds::of(ScreenPoint { column, row }, width, 8).map(|bounds| Picture {
                bounds,
                ..Picture::default()
            })
        };
        Some(match &stamp.content {
            &Content::Picture { sprite, mirror } => (
                Sort::Picture,
                self.picture(fixed(sprite, [column, row], mirror))?,
            ),
            Content::Text(text) => {
                let glyphs = self.glyph_numbers(text, Screen::COLUMNS);
                let address = self.memory.put(Use::Cards, &glyphs);
                (
                    Sort::Text,
                    Picture {
                        address,
                        ..line(glyphs.len())?
                    },
                )
            }
            &Content::RoomTitle { width } => (
                Sort::Title,
                Picture {
                    row: width,
                    ..line(width.into())?
                },
            ),
            Content::Lives => (Sort::Lives, line(2)?),
            Content::Carried => (Sort::Carried, self.carried(stamp)?),
        })
    }

    fn carried(&mut self, stamp: &Stamp) -> Option<Picture> {
        let game = self.settings.game;
        let (mut list, mut bounds) = (Vec::new(), None::<Bounds>);
        for (kind, fixed) in carried(game, stamp) {
            let picture = fixed.and_then(|fixed| self.picture(fixed));
            if let Some(picture) = picture {
                bounds = Some(bounds.unwrap_or(picture.bounds).union(picture.bounds));
            }
            list.push(kind as u8);
            // Empty bounds meet no tile.
            list.extend(picture.unwrap_or_default().bytes());
            list.push(ink_byte(
                stamp.ink.or(game.kinds[usize::from(kind)].look.ink),
            ));
        }
        Some(Picture {
            bounds: bounds?,
            address: self.memory.put(Use::Cards, &list),
            ..Picture::default()
        })
    }
}
