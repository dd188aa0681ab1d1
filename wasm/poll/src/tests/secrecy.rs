//! What steps and shares do not reveal.

use super::{fixture::*, plain::sequences};
use crate::{
    closing::Share,
    encoding::{decode, decompress_all},
    lanes::{interpolate, outcome_point},
    proofs::Signed,
    step::{Step, Witness},
    *,
};
use curve25519_dalek::RistrettoPoint;
use std::collections::BTreeSet;

fn two_questions() -> Run {
    draft(6)
        .rules(&[majority_with_abstain(), Rule::NoObjection])
        .member_closers(2, 3)
        .start()
        .votes(&[YES, NO])
}

fn all_ballots() -> impl Iterator<Item = [u32; 2]> {
    [YES, NO, ABSTAIN].into_iter().flat_map(|first| [[first, YES], [first, NO]])
}

#[test]
fn all_choices_give_steps_of_one_size() {
    let run = two_questions();
    let votes = all_ballots().map(|choices| run.ballot(2, &choices));
    assert_eq!(votes.map(|vote| (vote.step.len(), vote.request.len())).collect::<BTreeSet<_>>().len(), 1);
}

#[test]
fn no_randomness_is_used_twice_even_with_the_same_entropy() {
    let run = two_questions();
    let later = run.vote(3, &[YES, YES]);
    let same_entropy = all_ballots().map(|choices| (&run, 2, choices, ENTROPY));
    let other_entropy = Entropy([9; 32]);
    let others =
        [(&run, 4, [YES; 2], ENTROPY), (&later, 2, [YES; 2], ENTROPY), (&run, 2, [YES; 2], &other_entropy)];

    let mut values = Vec::new();
    for (run, seat, choices, entropy) in same_entropy.chain(others) {
        let witness = Witness::new(&run.poll, &run.seat(seat), &choices, entropy).unwrap();
        values.extend(
            witness
                .questions
                .iter()
                .flat_map(|question| question.randomness.iter())
                .map(|rho| rho.to_bytes()),
        );
        let vote = run.poll.vote(&run.seat(seat), &choices, entropy).unwrap();
        let step: Step = decode(&vote.step).unwrap();
        values.extend(step.tables.iter().flatten().map(|point| point.0));
        for branch in step.proofs.iter().flatten() {
            values.extend(branch.commitments.map(|point| point.0));
            values.extend(
                [branch.challenge, branch.rho_response, branch.alpha_response].map(|z| z.0.to_bytes()),
            );
        }
        values.push(decode::<Signed<Request>>(&vote.request).unwrap().signature.commitment.0);
    }
    assert_eq!(values.iter().collect::<BTreeSet<_>>().len(), values.len());
}

fn neutral_entry(run: &Run) -> Vec<RistrettoPoint> {
    let (table, width) = (&run.poll.checkpoint.tables[0], run.poll.manifest.terms.entry_width());
    decompress_all(&table.points[table.neutral_entry as usize * width..][..width]).unwrap()
}

#[test]
fn the_main_lane_stays_shut_until_the_last_seat_has_voted() {
    let opened_by_server = |votes: &[u32]| {
        let entry = neutral_entry(&draft(3).start().votes(votes));
        let message = entry[1] - entry[0] * *SERVER.key(Purpose::Server).secret;
        (0..2).find(|&outcome| outcome_point(outcome) == message)
    };
    assert_eq!([&[YES][..], &[YES; 2], &[YES; 3]].map(opened_by_server), [None, None, Some(1)]);
}

fn subsets(of: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    let members = move |chosen: Vec<bool>| (0..of).filter(|&closer| chosen[closer]).collect::<Vec<_>>();
    sequences(&[false, true], of).into_iter().map(members).filter(move |subset| subset.len() == size)
}

const COMMITTEES: [(usize, usize); 7] = [(1, 1), (2, 2), (2, 3), (3, 4), (3, 5), (4, 5), (5, 9)];

fn frozen(threshold: usize, closers: usize) -> Run {
    draft(4).member_closers(threshold as u8, closers).start().votes(&[YES, NO, YES]).close()
}

#[test]
fn every_set_of_enough_closers_opens_the_result() {
    for (threshold, closers) in COMMITTEES {
        let run = frozen(threshold, closers);
        let shares: Vec<_> = (0..closers).map(|closer| run.signed_share(closer).unwrap()).collect();
        for subset in subsets(closers, threshold) {
            let chosen = subset.iter().rev().map(|&closer| shares[closer].clone());
            let poll = run.verify(|parts| parts.shares.extend(chosen)).unwrap();
            let ended = Run { poll, ..run.clone() }.submit(Submission::Tick).unwrap();
            assert_eq!(ended.outcomes(), ["passed"], "{subset:?} of {closers}");
        }
    }
}

#[test]
fn one_closer_too_few_opens_nothing_even_with_the_servers_secret() {
    for (threshold, closers) in COMMITTEES {
        let run = frozen(threshold, closers);
        let entry = neutral_entry(&run);
        let share =
            |closer| decode::<Share>(&run.signed_share(closer).unwrap()).unwrap().decryption.points[0];
        let shares = decompress_all(&(0..closers).map(share).collect::<Vec<_>>()).unwrap();
        let opens = |subset: &[usize]| {
            let mut known: Vec<_> = run.poll.manifest.filler_positions().zip(entry[3..].to_vec()).collect();
            known.extend(subset.iter().map(|&closer| (closer as u64 + 1, shares[closer])));
            let message = entry[2] - interpolate(&known, 0) - entry[0] * *SERVER.key(Purpose::Server).secret;
            (0..2).any(|outcome| outcome_point(outcome) == message)
        };
        assert!(opens(&(0..threshold).collect::<Vec<_>>()));
        for subset in subsets(closers, threshold - 1) {
            assert!(!opens(&subset), "{subset:?} of {closers}");
        }
    }
}

#[test]
fn one_secret_gives_unrelated_keys_for_each_purpose() {
    let purposes = [Purpose::Seat, Purpose::Closer, Purpose::Server, Purpose::Organiser];
    assert_eq!(BTreeSet::from(purposes.map(|purpose| ORGANISER.key(purpose).public)).len(), 4);
}
