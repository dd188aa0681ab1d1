//! What a teller with the ballot papers in hand would announce. It shares no code or method with the rules.

use crate::{
    rules::Stake,
    tests::{fixture::*, plain},
    *,
};

/// The first seats have cast `votes`, at least one, and the others stayed away.
pub fn announce(rule: &Rule, seats: &[Stake], votes: &[Vec<u32>]) -> Outcome {
    let papers: Vec<_> = seats.iter().map(|seat| u64::from(seat.weight)).zip(votes).collect();
    let marks = || votes.iter().map(|vote| vote[0]);
    let yeses = marks().filter(|&mark| mark == YES).count();
    let points = |option: usize| papers.iter().map(|(weight, vote)| weight * u64::from(vote[option])).sum();
    let backing =
        |mark: usize| papers.iter().filter(|paper| paper.1[0] as usize == mark).map(|paper| paper.0).sum();
    let amounts = |scale: &Scale| {
        let offered: Vec<_> = (scale.from..=scale.to).step_by(scale.step as usize).collect();
        marks().map(move |mark| u64::from(offered[mark as usize]))
    };
    match rule {
        Rule::Motion(_) | Rule::NoObjection => {
            plain::count(rule, seats, seats.iter().copied().zip(marks())).into()
        }
        Rule::PickOne(rule) => elect(&rule.options, 1, backing),
        Rule::Approval(rule) => elect(&rule.options, rule.winners, points),
        Rule::Score(rule) => elect(&rule.options, rule.winners, points),
        Rule::FindTime(rule) => named(&rule.slots, |slot| votes.iter().all(|vote| vote[slot] == 1)),
        Rule::Pledges(rule) => {
            let raised: u64 = marks().map(|mark| u64::from(mark * rule.step)).sum();
            if raised < rule.target.into() { "missed" } else { "reached" }.into()
        }
        Rule::Lowest(scale) => Outcome::Number(amounts(scale).min().unwrap()),
        Rule::Highest(scale) => Outcome::Number(amounts(scale).max().unwrap()),
        Rule::Median(rule) => rule.grades[lower_middle(&papers) as usize].as_str().into(),
        Rule::YesCount => Outcome::Number(yeses as u64),
        Rule::TruthTable(rule) => rule.outcomes[yeses].as_str().into(),
        Rule::Sum(_) => Outcome::Number(points(0)),
        Rule::Ranking(rule) => schulze(rule, &papers),
    }
}

type Paper<'a> = (u64, &'a Vec<u32>);

fn named(names: &[String], is_named: impl Fn(usize) -> bool) -> Outcome {
    Outcome::Names(
        names.iter().enumerate().filter(|name| is_named(name.0)).map(|name| name.1.clone()).collect(),
    )
}

/// An option is in if it has any support, and those ahead of it do not fill the places.
fn elect(options: &[String], places: u32, support: impl Fn(usize) -> u64) -> Outcome {
    let ahead = |option| (0..options.len()).filter(|&other| support(other) > support(option)).count();
    named(options, |option| support(option) > 0 && ahead(option) < places as usize)
}

/// Lines up a copy of each paper for each unit of its weight, worst first, and walks to the middle.
fn lower_middle(papers: &[Paper]) -> u32 {
    let mut line: Vec<_> = papers.iter().map(|(weight, vote)| (vote[0], *weight)).collect();
    line.sort_unstable();
    let mut to_pass = (line.iter().map(|paper| paper.1).sum::<u64>() - 1) / 2;
    for (grade, copies) in line {
        if to_pass < copies {
            return grade;
        }
        to_pass -= copies;
    }
    unreachable!("the middle is in the line")
}

/// One option beats another if, with the weakest defeats struck out up to some point, a chain of defeats still
/// leads from it to the other, and none leads back.
fn schulze(rule: &Ranking, papers: &[Paper]) -> Outcome {
    let options = || 0..rule.options.len();
    let prefer = |one: usize, other: usize| {
        papers.iter().filter(|paper| paper.1[one] < paper.1[other]).map(|paper| paper.0).sum::<u64>()
    };
    let pairs = options().flat_map(|one| options().map(move |other| (one, other)));
    let defeats: Vec<_> = pairs
        .filter(|&(one, other)| prefer(one, other) > prefer(other, one))
        .map(|(one, other)| (one, other, prefer(one, other)))
        .collect();
    let mut beats = Vec::new();
    for &(_, _, weakest) in &defeats {
        let reach = |start| {
            let mut reached = vec![start];
            while let Some(next) = defeats.iter().find(|(winner, loser, strength)| {
                *strength >= weakest && reached.contains(winner) && !reached.contains(loser)
            }) {
                reached.push(next.1);
            }
            reached
        };
        let reached: Vec<_> = options().map(reach).collect();
        for one in options() {
            beats.extend(
                reached[one]
                    .iter()
                    .filter(|&&other| !reached[other].contains(&one))
                    .map(|&other| (one, other)),
            );
        }
    }
    // An option's tier is the length of the longest line of options above it.
    let mut tiers = vec![0; rule.options.len()];
    while let Some(&(winner, loser)) = beats.iter().find(|&&(winner, loser)| tiers[loser] <= tiers[winner]) {
        tiers[loser] = tiers[winner] + 1;
    }
    let above = |option: usize| tiers.iter().filter(|&&tier| tier < tiers[option]).count();
    named(&rule.options, |option| above(option) < rule.winners as usize)
}
