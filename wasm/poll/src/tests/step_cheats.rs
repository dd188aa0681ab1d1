//! Seats that cheat in a step. Each does all else honestly, so that only one check stands in its way.

use super::fixture::*;
use crate::{
    batch::Batch,
    chain::next_head,
    encoding::{Canonical, Point, encode},
    lanes::outcome_point,
    step::{Step, Witness},
    *,
};
use curve25519_dalek::{RistrettoPoint, Scalar};

const CHEATER: u16 = 2;

/// Where things are in an entry of [`all_lanes`].
const U: usize = 0;
const MAIN: usize = 1;
const CLOSING: usize = 2;
const FILLER: usize = 3;
const WIDTH: usize = 4;

/// Two seats have voted, so the old tables are truly encrypted.
fn all_lanes() -> Run {
    draft(7).rules(&[majority(), majority()]).member_closers(2, 3).start().votes(&[YES, NO])
}

/// With no main lane, the seat's secret appears in the third equation alone.
fn closing_lane_only() -> Run {
    draft(7).rules(&[majority(), majority()]).no_main_lane().start().votes(&[YES, NO])
}

fn witness(run: &Run, choice: u32) -> Witness {
    Witness::new(&run.poll, &run.seat(CHEATER), &[choice; 2], ENTROPY).unwrap()
}

fn honest_step(run: &Run) -> Step {
    witness(run, YES).prove(&run.poll, ENTROPY)
}

/// Proves a changed witness as well as it can be proved.
fn cheat(run: &Run, change: impl FnOnce(&mut Witness)) -> Step {
    let mut witness = witness(run, YES);
    change(&mut witness);
    witness.prove(&run.poll, ENTROPY)
}

/// Changes an honest step's commitments, and answers the challenge that then follows.
fn recommitted(run: &Run, change: impl FnOnce(&mut Step)) -> Step {
    let witness = witness(run, YES);
    let mut step = witness.prove(&run.poll, ENTROPY);
    let (statement, weights) = step.statement(&run.poll);
    let before = step.challenge(statement.clone());
    change(&mut step);
    let difference = step.challenge(statement) - before;
    for ((branches, question), weights) in step.proofs.iter_mut().zip(&witness.questions).zip(weights) {
        let rho: Scalar =
            weights.entries.iter().zip(&*question.randomness).map(|(gamma, rho)| gamma * rho).sum();
        let branch = &mut branches[YES as usize];
        branch.challenge.0 += difference;
        branch.rho_response.0 += difference * rho;
        branch.alpha_response.0 += difference * *witness.key.secret;
    }
    step
}

fn verify(run: &Run, step: &Step) -> Result<Poll> {
    run.verify(|parts| parts.steps.push(Bytes(encode(step))))
}

#[track_caller]
fn assert_stopped(run: &Run, step: &Step, refusal: Refusal) {
    assert_refused(verify(run, step), refusal, &[Place::Step(run.poll.turnout())]);
}

#[test]
fn the_cheaters_tools_make_valid_steps_when_used_honestly() {
    for run in [all_lanes(), closing_lane_only()] {
        let with_other_nonce = recommitted(&run, |step| {
            shift(&mut step.proofs[0][0].commitments[0], G);
            let (_, weights) = step.statement(&run.poll);
            let keys = witness(&run, YES).lane_keys;
            let key: RistrettoPoint =
                weights[0].lanes.iter().zip(keys).map(|(lambda, key)| lambda * key).sum();
            shift(&mut step.proofs[0][0].commitments[1], key);
            step.proofs[0][0].rho_response.0 += Scalar::ONE;
        });
        for step in [cheat(&run, |_| ()), with_other_nonce] {
            assert_eq!(verify(&run, &step).unwrap().turnout(), 3);
        }
    }
}

/// Tries it in the first and the last entry of each question.
fn assert_shifted_point_is_stopped(position: usize) {
    let run = all_lanes();
    let entries = witness(&run, YES).questions[0].randomness.len();
    for (question, entry) in [(0, 0), (0, entries - 1), (1, 0), (1, entries - 1)] {
        let step =
            cheat(&run, |witness| witness.questions[question].new_table[entry * WIDTH + position] += G);
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn a_u_that_does_not_match_its_lanes_fails_the_first_equation() {
    assert_shifted_point_is_stopped(U);
}

#[test]
fn another_outcome_in_the_main_lane_fails_the_second_equation() {
    assert_shifted_point_is_stopped(MAIN);
}

#[test]
fn another_outcome_in_the_closing_lane_fails_the_second_equation() {
    assert_shifted_point_is_stopped(CLOSING);
}

#[test]
fn a_spoilt_filler_fails_the_second_equation() {
    assert_shifted_point_is_stopped(FILLER);
}

#[test]
fn voting_in_a_seat_with_another_seats_key_fails_the_third_equation() {
    let run = closing_lane_only();
    assert_stopped(
        &run,
        &cheat(&run, |witness| witness.key = run.seat(3).key(Purpose::Seat)),
        Refusal::BadProof,
    );
}

#[test]
fn removing_another_layer_than_ones_own_fails_the_third_equation() {
    let run = all_lanes();
    let step = cheat(&run, |witness| {
        *witness.key.secret += Scalar::ONE;
        for question in &mut witness.questions {
            for (entry, sources) in question.sources.entries().enumerate() {
                question.new_table[entry * WIDTH + MAIN] -=
                    question.old_table[sources[0] as usize * WIDTH + U];
            }
        }
    });
    assert_stopped(&run, &step, Refusal::BadProof);
}

#[test]
fn simulating_every_branch_fails_the_challenge_sum() {
    let run = all_lanes();
    for question in 0..2 {
        let step = cheat(&run, |witness| {
            // With no branch as the true one, the prover simulates them all.
            *witness.questions[question].choice = u32::MAX;
            witness.questions[question].new_table.fill(outcome_point(1));
        });
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn voting_yes_in_some_entries_and_no_in_others() {
    let run = all_lanes();
    let other = witness(&run, NO).questions.remove(0);
    let telling: Vec<_> = (0..).zip(other.sources.entries()).filter(|(_, old)| old[0] != old[1]).collect();
    assert!(telling.len() > 1);
    for (entry, _) in telling {
        let step = cheat(&run, |witness| {
            let (question, points) = (&mut witness.questions[0], entry * WIDTH..(entry + 1) * WIDTH);
            question.new_table[points.clone()].copy_from_slice(&other.new_table[points]);
            question.randomness[entry] = other.randomness[entry];
        });
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn errors_that_cancel_across_entries() {
    let run = all_lanes();
    for position in [U, MAIN, CLOSING, FILLER] {
        let step = cheat(&run, |witness| {
            witness.questions[0].new_table[position] += G;
            witness.questions[0].new_table[WIDTH + position] -= G;
        });
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn errors_that_cancel_across_lanes() {
    let run = all_lanes();
    for (one, other) in [(MAIN, CLOSING), (MAIN, FILLER), (CLOSING, FILLER)] {
        let step = cheat(&run, |witness| {
            witness.questions[0].new_table[one] += G;
            witness.questions[0].new_table[other] -= G;
        });
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn errors_that_cancel_across_equations_branches_or_questions() {
    let run = all_lanes();
    let pairs = [
        [(0, 0, 0), (0, 0, 1)],
        [(0, 0, 0), (0, 0, 2)],
        [(0, 0, 1), (0, 0, 2)],
        [(0, 0, 1), (0, 1, 1)],
        [(0, 0, 1), (1, 0, 1)],
    ];
    for pair in pairs {
        let step = recommitted(&run, |step| {
            for ((question, branch, equation), error) in pair.into_iter().zip([G, -G]) {
                shift(&mut step.proofs[question][branch].commitments[equation], error);
            }
        });
        assert_stopped(&run, &step, Refusal::BadProof);
    }
}

#[test]
fn errors_that_cancel_across_steps() {
    let run = closing_lane_only();
    let mut first = honest_step(&run);
    let mut as_if_accepted = verify(&run, &first).unwrap();
    first.proofs[0][0].alpha_response.0 += Scalar::ONE;
    let first = Bytes(encode(&first));
    as_if_accepted.checkpoint.heads[3] = next_head(&run.poll.head(), &first);
    let second = as_if_accepted.vote(&run.seat(3), &[YES; 2], ENTROPY).unwrap().step;
    let second = altered(&second, |step: &mut Step| step.proofs[0][0].alpha_response.0 -= Scalar::ONE);
    assert_refused(
        run.open_with(|parts| parts.steps.extend([first, second])),
        Refusal::BadProof,
        &[Place::Step(2)],
    );
}

#[test]
fn errors_made_to_cancel_under_another_verifiers_weights() {
    let run = all_lanes();
    let [u, v] = Batch::verify(ENTROPY, |batch| Ok([batch.weight(), batch.weight()])).unwrap();
    let step = recommitted(&run, |step| {
        shift(&mut step.proofs[0][0].commitments[0], G * v);
        shift(&mut step.proofs[0][0].commitments[1], -G * u);
    });
    assert!(verify(&run, &step).is_ok(), "a verifier whose entropy is known can be fooled");
    let parts = Parts { steps: vec![Bytes(encode(&step))], ..Parts::default() };
    assert_refused(run.poll.verify(&parts, &Entropy([9; 32])), Refusal::BadProof, &[Place::Step(2)]);
}

#[test]
fn choosing_the_tables_after_seeing_their_weights() {
    let run = all_lanes();
    let mut step = honest_step(&run);
    let gamma = step.statement(&run.poll).1.remove(0).entries;
    shift(&mut step.tables[0][MAIN], G * gamma[1]);
    shift(&mut step.tables[0][WIDTH + MAIN], -G * gamma[0]);
    assert_stopped(&run, &step, Refusal::BadProof);
}

#[test]
fn choosing_the_commitments_after_seeing_the_challenge() {
    let run = closing_lane_only();
    let stranger = STRANGER.key(Purpose::Seat);
    let mut step = cheat(&run, |witness| witness.key = STRANGER.key(Purpose::Seat));
    let gap = stranger.public.decompress().unwrap() - witness(&run, YES).seat_key;
    for branches in &mut step.proofs {
        let branch = &mut branches[YES as usize];
        shift(&mut branch.commitments[2], gap * branch.challenge.0);
    }
    assert_stopped(&run, &step, Refusal::BadProof);
}

#[test]
fn moving_a_step_to_another_head_with_the_same_tables() {
    let start = draft(7).rules(&[majority(), majority()]).start();
    let first = Witness::new(&start.poll, &start.seat(0), &[YES; 2], ENTROPY).unwrap();
    let [one, other] = [1, 2].map(|seed| {
        let poll = verify(&start, &first.prove(&start.poll, &Entropy([seed; 32]))).unwrap();
        Run { poll, ..start.clone() }
    });
    assert_eq!(one.poll.tables(), other.poll.tables());
    assert_stopped(&other, &honest_step(&one), Refusal::ForeignStep);
    assert_stopped(&other, &Step { previous: other.poll.head(), ..honest_step(&one) }, Refusal::BadProof);
}

#[test]
fn replaying_a_step_in_another_poll_with_the_same_keys() {
    let one = draft(7).rules(&[majority(), majority()]);
    let (other, one) = (one.clone().with(|draft| draft.title = "Or not?".into()).start(), one.start());
    assert_eq!(one.poll.checkpoint.lane_keys, other.poll.checkpoint.lane_keys);
    assert_stopped(&other, &honest_step(&one), Refusal::ForeignStep);
    assert_stopped(&other, &Step { previous: other.poll.head(), ..honest_step(&one) }, Refusal::BadProof);
}

#[test]
fn passing_a_step_off_as_another_seats() {
    let run = closing_lane_only();
    assert_stopped(&run, &Step { seat: 3, ..honest_step(&run) }, Refusal::BadProof);
    assert_stopped(&run, &Step { seat: 7, ..honest_step(&run) }, Refusal::UnknownSeat);
}

#[test]
fn a_step_on_an_earlier_head() {
    let run = all_lanes();
    assert_stopped(&run.vote(3, &[NO; 2]), &honest_step(&run), Refusal::StaleStep);
}

#[test]
fn voting_twice() {
    let run = closing_lane_only();
    let voted = run.vote(CHEATER, &[YES; 2]);
    assert_refused(voted.poll.vote(&run.seat(CHEATER), &[NO; 2], ENTROPY), Refusal::AlreadyVoted, &[]);
    assert_stopped(&voted, &honest_step(&run), Refusal::AlreadyVoted);

    // Seats 2 and 3 weigh the same, so the second step has the right shape and a valid proof.
    let mut forgetful = voted.clone();
    forgetful.poll.checkpoint.voters[2] = 3;
    assert_stopped(&voted, &honest_step(&forgetful), Refusal::AlreadyVoted);
}

#[test]
fn voting_after_standing_aside_or_after_the_end() {
    let run = all_lanes();
    let cases = [
        (run.stand_aside(CHEATER), Refusal::StoodAside),
        (run.close(), Refusal::VotingClosed),
        (run.finish(), Refusal::VotingClosed),
        (run.notice(Notice::Cancel), Refusal::Cancelled),
    ];
    for (later, refusal) in cases {
        assert_refused(later.poll.vote(&run.seat(CHEATER), &[YES; 2], ENTROPY), refusal.clone(), &[]);
        assert_stopped(&later, &honest_step(&run), refusal);
    }
}

#[test]
fn tables_or_proofs_of_the_wrong_shape() {
    let run = all_lanes();
    let changes: [fn(&mut Step); 9] = [
        |step| step.tables[1].truncate(WIDTH),
        |step| step.tables[1].extend_from_within(..WIDTH),
        |step| step.tables[1].extend_from_within(..1),
        |step| step.tables.truncate(1),
        |step| step.tables.push(Vec::new()),
        |step| step.proofs[1].truncate(1),
        |step| step.proofs[1].extend_from_within(..1),
        |step| step.proofs.truncate(1),
        |step| step.proofs.clear(),
    ];
    for change in changes {
        let mut step = honest_step(&run);
        change(&mut step);
        assert_stopped(&run, &step, Refusal::WrongShape);
    }
}

#[test]
fn a_second_encoding_of_a_point() {
    let run = all_lanes();
    let set_top_bit = |point: &mut Point| point.0[31] |= 0x80;
    let mut step = honest_step(&run);
    set_top_bit(&mut step.tables[0][0]);
    assert_stopped(&run, &step, Refusal::BadPoint);
    let step = recommitted(&run, |step| set_top_bit(&mut step.proofs[1][1].commitments[2]));
    assert_stopped(&run, &step, Refusal::BadPoint);
}

#[test]
fn a_second_encoding_of_a_scalar() {
    let run = all_lanes();
    let mut step = encode(&honest_step(&run));
    // Adds the group's order, as one less than it and a carry, to the last response.
    let (last_response, mut carry) = (step.len() - 32, 1);
    for (byte, addend) in step[last_response..].iter_mut().zip((-Scalar::ONE).to_bytes()) {
        let sum = u16::from(*byte) + u16::from(addend) + carry;
        (*byte, carry) = (sum as u8, sum >> 8);
    }
    let reduced = Scalar::from_bytes_mod_order(step[last_response..].try_into().unwrap());
    assert!(matches!(honest_step(&run).proofs[1][1].alpha_response, Canonical(honest) if honest == reduced));
    assert_refused(run.verify(|parts| parts.steps.push(Bytes(step))), Refusal::Malformed, &[Place::Step(2)]);
}

#[test]
fn a_choice_that_is_not_offered_or_a_seat_that_is_not_held() {
    let run = all_lanes();
    for choices in [&[YES][..], &[YES; 3], &[YES, ABSTAIN], &[u32::MAX, YES]] {
        assert_refused(run.poll.vote(&run.seat(CHEATER), choices, ENTROPY), Refusal::BadChoice, &[]);
    }
    assert_refused(run.poll.vote(STRANGER, &[YES; 2], ENTROPY), Refusal::NotYours, &[]);
}
