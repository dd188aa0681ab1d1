//! Whether a poll stays within the limits in every order of arrival.

use crate::{
    counted::first_ballots_points,
    error::{Refusal, Result},
    manifest::Terms,
    rules::Stake,
    step::COMMITMENTS_PER_BRANCH,
};

/// Points in the steps of a record, which is what a voter downloads and verifies.
const MAX_POINTS: u64 = 150_000;

/// Totals visited in laying out all tables. Uneven weights can make many while the tables stay small.
const MAX_TOTALS: u64 = 2_000_000;

pub(crate) struct Size {
    pub points: u64,
    pub totals: u64,
}

/// At most how large the poll gets, or a refusal that says how many of the seats would fit.
pub(crate) fn of(terms: &Terms) -> Result<Size> {
    if terms.is_counted() {
        return Ok(Size { points: first_ballots_points(terms)?, totals: 0 });
    }
    let seats = terms.stakes();
    if let Some(size) = within_limits(terms, &seats) {
        return Ok(size);
    }
    let (mut fits, mut too_many) = (1, seats.len());
    while too_many - fits > 1 {
        let middle = fits.midpoint(too_many);
        match within_limits(terms, &seats[..middle]) {
            Some(_) => fits = middle,
            None => too_many = middle,
        }
    }
    Err(Refusal::TooLarge { seats: seats.len(), fits }.into())
}

fn within_limits(terms: &Terms, seats: &[Stake]) -> Option<Size> {
    let (mut points, mut totals) = (0, 0);
    for tally in terms.questions.iter().flat_map(|question| question.rule.tallies(seats)) {
        let choices = tally.summaries(seats[0]).len() as u64;
        for (steps, bound) in tally.bounds(seats).into_iter().enumerate() {
            // Each total is visited once for each choice, and the limit is set for three of them.
            totals += bound.totals.min(MAX_TOTALS + 1) * choices.div_ceil(3);
            if totals > MAX_TOTALS {
                return None;
            }
            if steps > 0 {
                points +=
                    bound.entries * terms.entry_width() as u64 + choices * COMMITMENTS_PER_BRANCH as u64;
            }
        }
        if points > MAX_POINTS {
            return None;
        }
    }
    Some(Size { points, totals })
}
