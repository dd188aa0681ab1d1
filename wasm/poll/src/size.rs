//! Whether a poll stays within the limits in every order of arrival.

use crate::{
    error::{Refusal, Result},
    manifest::Terms,
    rules::Stake,
    step::COMMITMENTS_PER_BRANCH,
};

/// Points in the steps of a record, which is what a voter downloads and verifies.
const MAX_POINTS: u64 = 150_000;

/// Totals visited in laying out all tables. Uneven weights can make many while the tables stay small.
const MAX_TOTALS: u64 = 2_000_000;

/// At most how many points the steps will hold, or a refusal that says how many of the seats would fit.
pub(crate) fn record_points(terms: &Terms) -> Result<u64> {
    let seats = terms.stakes();
    if let Some(points) = points_within_limits(terms, &seats) {
        return Ok(points);
    }
    let (mut fits, mut too_many) = (1, seats.len());
    while too_many - fits > 1 {
        let middle = fits.midpoint(too_many);
        match points_within_limits(terms, &seats[..middle]) {
            Some(_) => fits = middle,
            None => too_many = middle,
        }
    }
    Err(Refusal::TooLarge { seats: seats.len(), fits }.into())
}

fn points_within_limits(terms: &Terms, seats: &[Stake]) -> Option<u64> {
    let (mut points, mut totals) = (0, 0);
    for question in &terms.questions {
        let tally = question.rule.tally(seats);
        let proof_points = (tally.choices().len() * COMMITMENTS_PER_BRANCH) as u64;
        for (steps, bound) in tally.bounds(seats).into_iter().enumerate() {
            totals += bound.totals;
            if steps > 0 {
                points += bound.entries * terms.entry_width() as u64 + proof_points;
            }
            if points > MAX_POINTS || totals > MAX_TOTALS {
                return None;
            }
        }
    }
    Some(points)
}
