//! A tick and a draw allocate nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use filmation::{Colour, Cuboid, Ink, Input, Item, Options, Scene, Screen, Sort, Sprite};

thread_local! {
    /// Each test has a thread of its own, so none counts another's allocations.
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged, and counting allocates
// nothing. The trait's own `realloc` and `alloc_zeroed` call `alloc`, so they count too.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_allocator_counts() {
    assert_eq!(allocations_in(|| drop(black_box(vec![0u8; 9]))), 1);
}

#[test]
fn playing_and_drawing_our_games_allocates_nothing() {
    let keys = [
        Input::NORTH,
        Input::SOUTH,
        Input::EAST,
        Input::WEST,
        Input::JUMP,
        Input::USE,
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["demo", "main", "maze"] {
        for &sort in Sort::ALL {
            let mut game = filmation::open(name, &Options::default()).unwrap();
            game.set_sort(sort);
            let (start, mut screen) = (game.inspect().objects, Screen::default());
            let allocations = allocations_in(|| {
                for _ in 0..100 {
                    let input = keys[rng.usize(..keys.len())] | keys[rng.usize(..keys.len())];
                    for _ in 0..20 {
                        game.tick(input).unwrap();
                        game.draw(&mut screen);
                    }
                }
            });
            assert_eq!(allocations, 0, "{name} by {sort:?}");
            assert_ne!(game.inspect().objects, start, "nothing moved in {name}");
        }
    }
}

#[test]
fn a_whole_dive_over_the_city_allocates_nothing_after_its_first_frame() {
    let mut city = filmation::open("city", &Options::default()).unwrap();
    let mut screen = Screen::default();
    city.draw(&mut screen);
    let allocations = allocations_in(|| {
        for _ in 0..1200 {
            city.tick(Input::empty()).unwrap();
            city.draw(&mut screen);
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_full_scene_of_inked_cycles_and_intersections_allocates_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let sprite = Sprite::shaded_box([40, 40, 20]);
    let mut scene = Scene::default();
    for _ in 0..filmation::MAX_ITEMS {
        let item = Item {
            cuboid: Cuboid::new(
                [(); 3].map(|()| rng.i16(0..40)),
                [(); 3].map(|()| rng.u8(..30)),
            ),
            sprite: Some(&sprite),
            left: rng.i16(-40..240),
            top: rng.i16(-40..180),
            ink: Some(Ink::bright(Colour::from_bits(rng.u8(..)))),
            ..Item::default()
        };
        scene.push(item).unwrap();
    }
    let mut screen = Screen::default();
    for &sort in Sort::ALL {
        assert_eq!(
            allocations_in(|| scene.draw(sort, &mut screen)),
            0,
            "{sort:?}"
        );
    }
    assert!(!scene.cycles().is_empty());
}
