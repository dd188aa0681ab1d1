//! What the rules with lists and amounts have in common.

use super::Outcome;
use crate::{
    error::{Refusal, Result, require},
    manifest::check_name,
    sort::{first_repeat, sorted},
};

pub(super) const MAX_OPTIONS: usize = 100;
pub(super) const MAX_AMOUNT: u32 = 1 << 24;

/// A step's proof has a branch for each choice: 0 to 100, say.
pub(super) const MAX_HIDDEN_CHOICES: usize = 101;

pub(super) fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

pub(super) fn check_label(label: &str, field: &'static str) -> Result<()> {
    require(!label.trim().is_empty(), Refusal::EmptyText { field })?;
    check_name(label, field)
}

pub(super) fn check_options(options: &[String], field: &'static str, limit: usize) -> Result<()> {
    require((2..=limit).contains(&options.len()), Refusal::OptionCount { field, limit })?;
    options.iter().try_for_each(|option| check_label(option, field))?;
    match first_repeat(options.iter().map(String::as_bytes).collect()) {
        Some(repeat) => Err(Refusal::DuplicateOption { name: options[repeat].clone() }.into()),
        None => Ok(()),
    }
}

pub(super) fn check_range(value: u32, field: &'static str, most: usize) -> Result<()> {
    require((1..=most).contains(&(value as usize)), Refusal::OutOfRange { field, most })
}

pub(super) fn check_winners(winners: u32, options: &[String]) -> Result<()> {
    check_range(winners, "number of winners", options.len() - 1)
}

pub(super) fn those(options: &[String], is_in: impl Fn(usize) -> bool) -> Outcome {
    Outcome::Names((0..options.len()).filter(|&at| is_in(at)).map(|at| options[at].clone()).collect())
}

/// The options with the highest totals, and any that tie with the last of them. A total of zero never wins.
pub(super) fn highest(options: &[String], totals: &[u64], winners: u32) -> Outcome {
    let bar = sorted(totals.iter().copied())[totals.len() - winners as usize].max(1);
    those(options, |option| totals[option] >= bar)
}
