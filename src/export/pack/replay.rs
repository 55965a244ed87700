//! A replay as the runtime follows it: see `runtime/machine/replay.asm`.

use crate::Replay;

const END: [u8; 2] = [0, 0xFF];

pub fn bytes(replay: &Replay) -> Vec<u8> {
    let (mut bytes, mut held_high) = (Vec::new(), 0);
    for (mut ticks, input) in replay.runs() {
        let [low, high] = input.bits().to_le_bytes();
        if high != held_high {
            bytes.extend([0, high]);
            held_high = high;
        }
        while ticks > 0 {
            let run = ticks.min(u8::MAX.into());
            bytes.extend([run as u8, low]);
            ticks -= run;
        }
    }
    bytes.extend(END);
    bytes
}
