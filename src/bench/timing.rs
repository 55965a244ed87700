//! Timing on a machine that is busy with other things.
//!
//! Jobs take turns in samples of about a fifth of a millisecond. Few samples that short
//! are interrupted, so the median ignores them; and a slow spell of the machine falls on
//! both sides of a ratio, which is therefore taken round by round.

use std::array::from_fn;
use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

const SAMPLE_NANOSECONDS: f64 = 200_000.0;
/// A sample that takes this many times as long as usual was interrupted.
const INTERRUPTED: f64 = 3.0;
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

    /// Of one job's times divided by another's, round by round.
    pub fn of_ratio(over: &[f64], under: &[f64]) -> Self {
        Self::of(over.iter().zip(under).map(|(over, under)| over / under))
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
    parts: usize,
    /// Does some of the parts.
    work: Box<dyn FnMut(Range<usize>) + 'a>,
}

/// How a job is cut, or repeated, to fill samples.
#[derive(Clone, Copy)]
struct Sampling {
    parts: usize,
    repeats: u32,
}

impl<'a> Job<'a> {
    /// One call of `work` does this many operations, and times are given for one of them.
    /// What it returns is kept from the optimiser. A call is best kept under a millisecond.
    pub fn new<T>(name: &str, operations: usize, mut work: impl FnMut() -> T + 'a) -> Self {
        Self::each(name, 1, move |_| work()).making(operations)
    }

    /// The same job, where all its parts together make this many operations. A part longer
    /// than the scheduler's slice is always interrupted on a busy machine: cut it smaller.
    pub fn making(self, operations: usize) -> Self {
        Self { operations, ..self }
    }

    /// The mean time of `work` on each index below `count`, which is at least 1. A long
    /// pass is timed in several samples.
    pub fn each<T>(name: &str, count: usize, mut work: impl FnMut(usize) -> T + 'a) -> Self {
        let work = move |parts: Range<usize>| {
            for index in parts {
                black_box(&work(index));
            }
        };
        Self {
            name: name.to_owned(),
            operations: count,
            parts: count,
            work: Box::new(work),
        }
    }

    /// The nanoseconds of each sample in one pass over the parts.
    fn pass(&mut self, Sampling { parts, repeats }: Sampling) -> Vec<f64> {
        let sample = |first: usize| {
            let start = Instant::now();
            (0..repeats).for_each(|_| (self.work)(first..self.parts.min(first + parts)));
            start.elapsed().as_nanos().max(1) as f64 / f64::from(repeats)
        };
        (0..self.parts).step_by(parts).map(sample).collect()
    }

    /// The quickest of a few tries counts, as any may be interrupted or find the caches cold.
    fn sampling(&mut self) -> Sampling {
        let whole = Sampling {
            parts: self.parts,
            repeats: 1,
        };
        let pass = (0..3).map(|_| self.pass(whole)[0]).fold(f64::MAX, f64::min);
        let passes = SAMPLE_NANOSECONDS / pass;
        Sampling {
            parts: ((self.parts as f64 * passes) as usize).clamp(1, self.parts),
            repeats: (passes as u32).max(1),
        }
    }
}

/// A fixed loop that owes nothing to the engine. When it slows, the machine has.
pub(super) fn yardstick() -> Job<'static> {
    let words: Vec<u64> = (0..512).collect();
    Job::new("yardstick", 1, move || {
        for &word in &words {
            black_box(word.rotate_left(7) ^ word >> 3);
        }
    })
}

/// Runs the jobs in turn for about this long, and gives each one's nanoseconds an
/// operation in every round.
pub(super) fn race<const N: usize>(jobs: &mut [Job<'_>; N], length: Duration) -> [Vec<f64>; N] {
    let samplings = jobs.each_mut().map(Job::sampling);
    let mut passes = [const { Vec::new() }; N];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || start.elapsed() < length {
        for (index, job) in jobs.iter_mut().enumerate() {
            passes[index].push(job.pass(samplings[index]));
        }
        rounds += 1;
    }
    from_fn(|job| {
        let per_operation = |time| time / jobs[job].operations as f64;
        uninterrupted(&passes[job])
            .into_iter()
            .map(per_operation)
            .collect()
    })
}

/// The time of each pass, with the usual time of a sample in place of any that was
/// interrupted. Else a job of many samples would seem slower than it is beside a job of one.
fn uninterrupted(passes: &[Vec<f64>]) -> Vec<f64> {
    let usual = |sample: usize| Quartiles::of(passes.iter().map(|pass| pass[sample])).median;
    let usual: Vec<f64> = (0..passes[0].len()).map(usual).collect();
    let mended = |(&time, &usual): (&f64, &f64)| {
        if time > INTERRUPTED * usual {
            usual
        } else {
            time
        }
    };
    passes
        .iter()
        .map(|pass| pass.iter().zip(&usual).map(mended).sum())
        .collect()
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
    fn a_pass_of_many_samples_loses_its_interruptions_and_keeps_its_spread() {
        let passes = [[4e6, 20.0, 30.0], [10.0, 4e6, 31.0], [10.0, 20.0, 4e6]].map(Vec::from);
        assert_eq!(uninterrupted(&passes), [60.0, 61.0, 61.0]);
    }

    #[test]
    fn a_pass_does_each_part_however_it_is_cut() {
        let mut done = Vec::new();
        let sampling = Sampling {
            parts: 2,
            repeats: 1,
        };
        assert_eq!(
            Job::each("job", 5, |index| done.push(index))
                .pass(sampling)
                .len(),
            3
        );
        assert_eq!(done, [0, 1, 2, 3, 4]);
    }

    #[test]
    fn jobs_take_turns_for_enough_rounds_however_short_the_race() {
        let turns = std::cell::RefCell::new(Vec::new());
        let mut jobs = ['a', 'b'].map(|name| {
            let turns = &turns;
            Job::new("job", 1, move || turns.borrow_mut().push(name))
        });
        assert_eq!(
            race(&mut jobs, Duration::ZERO).map(|times| times.len()),
            [FEWEST_ROUNDS; 2]
        );
        turns.borrow_mut().dedup();
        assert_eq!(*turns.borrow(), ['a', 'b'].repeat(1 + FEWEST_ROUNDS));
    }
}
