//! Both forms of a rule with the encryption left out.

use crate::{
    rules::{Factor, Stake, Totals},
    tests::layout::{Layouts, all_layouts},
    *,
};

/// A hidden question's tables, moved by the real layouts.
pub struct ClearTables(Vec<Layouts>);

impl ClearTables {
    pub fn new(rule: &Rule, seats: &[Stake]) -> Self {
        Self(all_layouts(rule, seats))
    }

    /// What each table's neutral entry holds after these votes.
    pub fn open(&self, votes: &[Vec<u32>]) -> Vec<u32> {
        let open = |(table, (first, steps)): (usize, &Layouts)| {
            let copied_from = |entry: u32, (step, vote): (usize, &Vec<u32>)| {
                steps[step].0.entries().nth(entry as usize).unwrap()[vote[table] as usize]
            };
            first[votes.iter().enumerate().rev().fold(steps[votes.len() - 1].1, copied_from) as usize] as u32
        };
        self.0.iter().enumerate().map(open).collect()
    }
}

pub fn hidden_outcome(rule: &Rule, entries: &[u32]) -> Outcome {
    rule.kind().hidden().unwrap().outcome_of_entries(entries)
}

pub fn counted_outcome(rule: &Rule, seats: &[Stake], votes: &[Vec<u32>]) -> Outcome {
    let kind = rule.kind();
    let numbers = |vote: &Vec<u32>| {
        let mut numbers = Vec::new();
        assert!(bool::from(kind.answer().write(vote, &mut numbers)), "{rule:?} refuses {vote:?}");
        numbers
    };
    let ballots: Vec<_> = votes.iter().map(numbers).collect();
    let total = |entry: usize, factor: Factor| {
        ballots
            .iter()
            .zip(seats)
            .map(|(ballot, &seat)| u64::from(ballot[entry]) * u64::from(factor.of(seat)))
            .sum()
    };
    let mut values: Vec<u64> =
        (0..kind.answer().entries()).map(|entry| total(entry, kind.factor())).collect();
    let vetoing = kind.vetoing_choice().filter(|_| seats.iter().any(|seat| seat.veto));
    values.extend(vetoing.map(|entry| total(entry, Factor::Veto)));
    let all_weight = seats.iter().map(|seat| u64::from(seat.weight)).sum();
    kind.outcome_of_totals(&Totals { values: &values, turnout: votes.len() as u64, all_weight })
}
