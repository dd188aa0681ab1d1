//! Work done before the click, and verifying in portions.

use super::fixture::*;
use crate::{encoding::decode, step::Step, *};

fn prepared(run: &Run, seat: u16) -> Option<Prepared> {
    run.poll.prepare(&run.seat(seat), &Entropy([9; 32])).unwrap()
}

fn vote_prepared(run: &Run, prepared: Option<Prepared>, seat: u16, choices: &[u32]) -> Vote {
    run.poll.vote_prepared(prepared, &run.seat(seat), choices, ENTROPY).unwrap()
}

#[test]
fn a_prepared_vote_counts_as_its_choice() {
    // The slots make enough entries for tables of multiples to be used.
    let slots = (10..30).map(|day| format!("2030-07-{day}")).collect();
    let rules = [majority_with_abstain(), Rule::FindTime(FindTime { slots, minutes: 60 })];
    for draft in [draft(3).member_closers(2, 3), draft(3).no_main_lane()] {
        for (choice, outcome) in [(YES, "passed"), (NO, "failed"), (ABSTAIN, "failed")] {
            let choices = |first, free: usize| {
                [vec![first], (0..20).map(|slot| u32::from(slot < free)).collect()].concat()
            };
            let run = draft.clone().rules(&rules).start().vote(0, &choices(ABSTAIN, 20));
            let vote = vote_prepared(&run, prepared(&run, 1), 1, &choices(choice, 1));
            assert_ne!(vote.step, run.ballot(1, &choices(choice, 1)).step);
            let ended = run.submit(Submission::Vote(vote)).unwrap().finish();
            assert_eq!(ended.outcomes(), [outcome.into(), Outcome::Names(vec!["2030-07-10".into()])]);
        }
    }
}

#[test]
fn what_was_prepared_for_another_head_seat_or_poll_is_not_used() {
    let earlier = draft(3).start();
    let run = earlier.vote(0, &[NO]);
    let twin = draft(3).start_as(OTHER_ID).vote(0, &[NO]);
    for stale in [prepared(&earlier, 1), prepared(&run, 2), prepared(&twin, 1)] {
        assert_eq!(vote_prepared(&run, stale, 1, &[YES]).step, run.ballot(1, &[YES]).step);
    }
}

#[test]
fn a_prepared_vote_is_refused_like_any_other() {
    let run = draft(3).start();
    let vote = |later: &Run, choices: &[u32]| {
        later.poll.vote_prepared(prepared(&run, 1), &run.seat(1), choices, ENTROPY)
    };
    assert_refused(vote(&run, &[2]), Refusal::BadChoice, &[]);
    assert_refused(vote(&run, &[YES, YES]), Refusal::BadChoice, &[]);
    assert_refused(vote(&run.stand_aside(1), &[YES]), Refusal::StoodAside, &[]);
}

fn portions(start: &Poll, parts: &Parts, of: u8) -> Vec<Result<Portion>> {
    (0..of).map(|index| start.verify_portion(parts, index, of, ENTROPY)).collect()
}

fn sound_portions(start: &Poll, parts: &Parts, of: u8) -> Vec<Portion> {
    portions(start, parts, of).into_iter().map(Result::unwrap).collect()
}

#[test]
fn any_number_of_portions_come_to_what_one_thread_finds() {
    let start = draft(6).member_closers(2, 3).start().vote(5, &[NO]);
    let ended = start.votes(&[YES, NO, YES, YES]).finish();
    let parts = Parts { steps: ended.parts.steps[1..].to_vec(), ..ended.parts.clone() };
    for of in 1..=6 {
        assert_eq!(
            start.poll.join(&sound_portions(&start.poll, &parts, of)).unwrap().save(),
            ended.poll.save()
        );
    }
}

#[test]
fn a_bad_proof_fails_exactly_one_portion_wherever_it_stands() {
    let start = draft(6).start();
    for cheater in 0..5 {
        let mut run = start.votes(&vec![YES; cheater]);
        let honest = run.ballot(cheater as u16, &[NO]).step;
        let bad = altered(&honest, |step: &mut Step| {
            step.proofs[0][0].rho_response.0 += curve25519_dalek::Scalar::ONE
        });
        // Later steps are built on it as if it held, so that nothing else is wrong with the chain.
        let after = run.verify(|parts| parts.steps.push(honest)).unwrap();
        let previous = decode::<Step>(&bad).unwrap().previous;
        run.poll = after;
        run.poll.checkpoint.heads[cheater + 1] = chain::next_head(&previous, &bad);
        run.parts.steps.push(bad);
        let run = (cheater as u16 + 1..5).fold(run, |run, seat| run.vote(seat, &[YES]));
        for of in 2..=3 {
            let errors: Vec<_> =
                portions(&start.poll, &run.parts, of).into_iter().filter_map(Result::err).collect();
            assert_eq!(errors, [Error { refusal: Refusal::BadProof, places: vec![Place::Step(cheater)] }]);
        }
    }
}

#[test]
fn portions_that_leave_a_step_out_or_differ_do_not_join() {
    let start = draft(6).start();
    let of_three = |start: &Run, choice| sound_portions(&start.poll, &start.votes(&[choice; 5]).parts, 3);
    let (ours, others) = (of_three(&start, YES), of_three(&start, NO));
    let foreign = of_three(&draft(6).start_as(OTHER_ID), YES);
    let pick = |indexes: &[usize]| indexes.iter().map(|&index| ours[index].clone()).collect::<Vec<_>>();
    let mixed = vec![ours[0].clone(), others[1].clone(), ours[2].clone()];
    for portions in [pick(&[]), pick(&[0, 1]), pick(&[1, 2]), pick(&[0, 2]), pick(&[0, 0, 2]), mixed, foreign]
    {
        assert_refused(start.poll.join(&portions), Refusal::MissingPortion, &[]);
    }
    assert_refused(start.poll.verify_portion(&Parts::default(), 2, 2, ENTROPY), Refusal::MissingPortion, &[]);
}
