//! What is measured of one game or one set of scenes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::timing::{Job, Quartiles, race, yardstick};

const FRAME_NANOSECONDS: f64 = 1e9 / 50.0;

/// What a ratio should be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// The time that one operation takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub nanoseconds: Quartiles,
    /// The same time in runs of a fixed loop, which took turns with it.
    pub yardsticks: Quartiles,
}

/// One time divided by another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ratio {
    pub name: String,
    /// What was divided by what.
    pub of: String,
    pub value: Quartiles,
    pub target: Target,
    /// Why the target is not meant for what was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_judged: Option<String>,
}

impl Ratio {
    /// How many times over it meets its target: under 1 for a miss.
    pub fn margin(&self) -> f64 {
        match self.target {
            Target::AtLeast(least) => self.value.median / least,
            Target::AtMost(most) => most / self.value.median,
        }
    }
}

/// A figure that is the same on every machine.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Count {
    pub name: String,
    pub value: u64,
}

/// Takes measurements, and keeps them for the report.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section {
    pub name: String,
    pub stages: Vec<Stage>,
    pub ratios: Vec<Ratio>,
    pub counts: Vec<Count>,
    pub notes: Vec<String>,
    /// How long each measurement runs.
    #[serde(skip)]
    length: Duration,
}

impl Section {
    pub fn new(name: &str, length: Duration) -> Self {
        Self {
            name: name.to_owned(),
            stages: Vec::new(),
            ratios: Vec::new(),
            counts: Vec::new(),
            notes: Vec::new(),
            length,
        }
    }

    /// Times a job as a stage.
    pub fn time(&mut self, job: Job<'_>) {
        let mut jobs = [job, yardstick()];
        let [times, yardsticks] = race(&mut jobs, self.length);
        self.record(&jobs[0], &times, &yardsticks);
    }

    /// Times two jobs in turn, as two stages and the ratio of the first to the second.
    pub fn ratio(&mut self, name: &str, target: Target, over: Job<'_>, under: Job<'_>) {
        let of = format!("{} / {}", over.name, under.name);
        let mut jobs = [over, under, yardstick()];
        let [over, under, yardsticks] = race(&mut jobs, self.length);
        self.record(&jobs[0], &over, &yardsticks);
        self.record(&jobs[1], &under, &yardsticks);
        self.ratios.push(Ratio {
            name: name.to_owned(),
            of,
            value: Quartiles::of_ratio(&over, &under),
            target,
            not_judged: None,
        });
    }

    /// Tells why the latest ratio is not held to its target.
    pub(super) fn withhold_judgement(&mut self, reason: String) {
        if let Some(ratio) = self.ratios.last_mut() {
            ratio.not_judged = Some(reason);
        }
    }

    /// Records a figure that does not depend on the machine.
    pub fn count(&mut self, name: &str, value: u64) {
        let name = name.to_owned();
        self.counts.push(Count { name, value });
    }

    /// Tells why something was not measured.
    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Gives the slowest stage so far as a share of a 50 Hz frame.
    pub(super) fn share_of_frame(&mut self, name: &str, at_most: f64) {
        let median = |stage: &Stage| stage.nanoseconds.median;
        let slowest = self
            .stages
            .iter()
            .max_by(|a, b| median(a).total_cmp(&median(b)));
        self.ratios.extend(slowest.map(|stage| {
            let Quartiles { low, median, high } = stage.nanoseconds;
            Ratio {
                name: name.to_owned(),
                of: format!("{} / a 50 Hz frame", stage.name),
                value: Quartiles::of([low, median, high].map(|time| time / FRAME_NANOSECONDS)),
                target: Target::AtMost(at_most),
                not_judged: None,
            }
        }));
    }

    fn record(&mut self, job: &Job<'_>, times: &[f64], yardsticks: &[f64]) {
        self.stages.push(Stage {
            name: job.name.clone(),
            nanoseconds: Quartiles::of(times.iter().copied()),
            yardsticks: Quartiles::of_ratio(times, yardsticks),
        });
    }
}
