//! Timing on a machine that is busy with other things.
//!
//! Jobs take turns in samples of about a fifth of a millisecond. Few samples that short
//! are interrupted, so the median ignores them; and a slow spell of the machine falls on
//! both sides of a ratio, which is therefore taken round by round.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

const SAMPLE: Duration = Duration::from_micros(200);
/// Enough for quartiles, however slow the job.
const FEWEST_ROUNDS: usize = 7;

/// The middle of some samples, and the range of their middle half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quartiles {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Quartiles {
    /// There must be at least one sample.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut samples: Vec<f64> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
        Self { low, median, high }
    }

    /// Half the range, as a share of the median.
    pub fn spread(self) -> f64 {
        (self.high - self.low) / 2.0 / self.median
    }
}

/// Something to time.
pub struct Job<'a> {
    pub(super) name: String,
    operations: usize,
    work: Box<dyn FnMut() + 'a>,
}

impl<'a> Job<'a> {
    /// One call of `work` does this many operations, and times are given for one of them.
    /// What it returns is kept from the optimiser. A call is best kept under a millisecond.
    pub fn new<T>(name: &str, operations: usize, mut work: impl FnMut() -> T + 'a) -> Self {
        Self {
            name: name.to_owned(),
            operations,
            work: Box::new(move || drop(std::hint::black_box(work()))),
        }
    }

    fn run(&mut self, calls: u32) -> Duration {
        let start = Instant::now();
        (0..calls).for_each(|_| (self.work)());
        start.elapsed()
    }

    /// How many calls fill a sample. The quicker of two tries counts, as either may have
    /// been interrupted or found the caches cold.
    fn calls_to_a_sample(&mut self) -> u32 {
        let mut calls = 1;
        while calls < 1 << 20 && self.run(calls).min(self.run(calls)) < SAMPLE * 2 / 3 {
            calls *= 2;
        }
        calls
    }
}

/// Runs the jobs in turn for about this long, and gives each one's nanoseconds an
/// operation in every round.
pub(super) fn race<const N: usize>(jobs: &mut [Job<'_>; N], length: Duration) -> Vec<[f64; N]> {
    let calls = jobs.each_mut().map(Job::calls_to_a_sample);
    let start = Instant::now();
    let mut rounds = Vec::new();
    while rounds.len() < FEWEST_ROUNDS || start.elapsed() < length {
        rounds.push(std::array::from_fn(|index| {
            let (job, calls) = (&mut jobs[index], calls[index]);
            let nanoseconds = job.run(calls).as_nanos().max(1) as f64;
            nanoseconds / f64::from(calls) / job.operations as f64
        }));
    }
    rounds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_ignore_an_interrupted_sample() {
        let quartiles = Quartiles::of([10.0, 4e6, 11.0, 9.0, 10.0, 8.0, 10.0]);
        let Quartiles { low, median, high } = quartiles;
        assert_eq!([low, median, high], [9.0, 10.0, 11.0]);
        assert_eq!(quartiles.spread(), 0.1);
    }

    #[test]
    fn jobs_take_turns_for_enough_rounds_however_short_the_race() {
        let turns = std::cell::RefCell::new(Vec::new());
        let mut jobs = ['a', 'b'].map(|name| {
            let turns = &turns;
            Job::new("job", 1, move || turns.borrow_mut().push(name))
        });
        assert_eq!(race(&mut jobs, Duration::ZERO).len(), FEWEST_ROUNDS);
        turns.borrow_mut().dedup();
        assert_eq!(*turns.borrow(), ['a', 'b'].repeat(1 + FEWEST_ROUNDS));
    }
}
