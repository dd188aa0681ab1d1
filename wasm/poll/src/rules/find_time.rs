//! Find a time: the slots that suit everyone who answers. Each slot has a table of its own.

use super::{
    Factor, Hidden, Kind, Outcome, Stake, Tally, Totals,
    no_objection::Unanimity,
    options::{MAX_OPTIONS, check_options, check_range, those},
};
use crate::{
    counted::Answer,
    error::{Refusal, Result, require},
};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

const MAX_MINUTES: usize = 7 * 24 * 60;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FindTime {
    /// In ascending order: a whole day as `2030-07-02`, or a start in UTC as `2030-07-02T16:00Z`.
    pub slots: Vec<String>,
    /// How long each slot lasts, unless it is a whole day.
    pub minutes: u32,
}

impl Kind for FindTime {
    fn validate(&self, _seats: usize) -> Result<()> {
        check_options(&self.slots, "slot", MAX_OPTIONS)?;
        let is_sound = self.slots.is_sorted() && self.slots.iter().all(|slot| is_slot(slot.as_bytes()));
        require(is_sound, Refusal::BadSlots)?;
        check_range(self.minutes, "length in minutes", MAX_MINUTES)
    }

    fn choices(&self) -> Vec<String> {
        self.slots.clone()
    }

    fn hidden(&self) -> Option<&dyn Hidden> {
        Some(self)
    }

    fn answer(&self) -> Answer {
        Answer::Numbers { count: self.slots.len() as u32, most: 1 }
    }

    fn factor(&self) -> Factor {
        Factor::One
    }

    fn outcome_of_totals(&self, totals: &Totals) -> Outcome {
        those(&self.slots, |slot| totals.values[slot] == totals.turnout)
    }
}

impl Hidden for FindTime {
    fn tallies(&self, _seats: &[Stake]) -> Vec<Box<dyn Tally>> {
        self.slots.iter().map(|_| Box::new(Unanimity { objection: 0 }) as _).collect()
    }

    fn outcome_of_entries(&self, entries: &[u32]) -> Outcome {
        those(&self.slots, |slot| entries[slot] == 1)
    }
}

fn is_slot(text: &[u8]) -> bool {
    let fits = |(&byte, &form): (&u8, &u8)| if form == b'0' { byte.is_ascii_digit() } else { byte == form };
    if !matches!(text.len(), 10 | 17) || !text.iter().zip(b"0000-00-00T00:00Z").all(fits) {
        return false;
    }
    let pair = |at: usize| text.get(at..at + 2).map_or(0, |pair| (pair[0] - b'0') * 10 + (pair[1] - b'0'));
    let is_leap = (if pair(2) == 0 { pair(0) } else { pair(2) }) % 4 == 0;
    let days = match pair(5) {
        2 => 28 + u8::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    pair(0) >= 20 && (1..=days).contains(&pair(8)) && pair(11) < 24 && pair(14) < 60
}
