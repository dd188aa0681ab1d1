//! Larger polls at random, with real steps and real closing.

use super::{fixture::*, plain::*};
use crate::{rules::Stake, *};
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Visit {
    /// For each question, a number that picks the choice.
    Votes([u32; 3]),
    StandsAside,
    StaysAway,
}

#[derive(Clone, Debug)]
struct Story {
    rules: Vec<Rule>,
    seats: Vec<Stake>,
    arrivals: Vec<(u16, Visit)>,
    main_lane: bool,
    threshold: u8,
    /// All the closers, in the order in which they come.
    closers: Vec<usize>,
}

fn any_story() -> impl Strategy<Value = Story> {
    let closers = prop::sample::select(&[(1, 1), (2, 2), (2, 3), (3, 4), (3, 5)][..]);
    (any_stakes(5..=14, 3), closers, any::<bool>()).prop_flat_map(
        |(seats, (threshold, closers), all_come)| {
            // Leaning towards yes keeps high thresholds within reach.
            let votes = prop::array::uniform3(prop_oneof![Just(YES), 0..6u32]).prop_map(Visit::Votes);
            let visit = match all_come {
                true => votes.boxed(),
                false => prop_oneof![6 => votes, 1 => Just(Visit::StandsAside), 1 => Just(Visit::StaysAway)]
                    .boxed(),
            };
            (
                prop::collection::vec(any_rule(), 1..=3),
                Just((0..seats.len() as u16).collect::<Vec<_>>()).prop_shuffle(),
                prop::collection::vec(visit, seats.len()),
                any::<bool>(),
                Just((0..closers).collect::<Vec<_>>()).prop_shuffle(),
            )
                .prop_map(move |(rules, order, visits, main_lane, closers)| Story {
                    rules,
                    seats: seats.clone(),
                    arrivals: order.into_iter().zip(visits).collect(),
                    main_lane,
                    threshold,
                    closers,
                })
        },
    )
}

impl Story {
    fn choices(&self, picks: &[u32]) -> Vec<u32> {
        self.rules.iter().zip(picks).map(|(rule, pick)| pick % choice_count(rule)).collect()
    }

    fn play(&self) -> Run {
        let draft = draft(self.seats.len()).stakes(&self.seats).rules(&self.rules);
        let draft = draft.member_closers(self.threshold, self.closers.len());
        let mut run = Draft { main_lane: Some(self.main_lane), ..draft }.start();
        for (seat, visit) in &self.arrivals {
            run = match visit {
                _ if run.poll.state() != State::Open => break,
                Visit::Votes(picks) => run.vote(*seat, &self.choices(picks)),
                Visit::StandsAside => run.stand_aside(*seat),
                Visit::StaysAway => run,
            };
        }
        self.closers.iter().fold(run.close(), |run, &closer| match run.poll.state() {
            State::Closing => run.share(closer),
            _ => run,
        })
    }

    fn counted(&self) -> Option<Vec<&'static str>> {
        let ballots = self.arrivals.iter().filter_map(|(seat, visit)| match visit {
            Visit::Votes(picks) => Some((self.seats[usize::from(*seat)], self.choices(picks))),
            _ => None,
        });
        let ballots: Vec<_> = ballots.collect();
        let outcome = |(question, rule)| {
            count(
                rule,
                &self.seats,
                ballots.iter().map(|(seat, choices): &(_, Vec<_>)| (*seat, choices[question])),
            )
        };
        (ballots.len() >= 2).then(|| self.rules.iter().enumerate().map(outcome).collect())
    }
}

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn random_polls_agree_with_plain_counting(story in any_story()) {
        let run = story.play();
        assert_eq!(run.poll.progress().outcomes, story.counted().map(|names| names.into_iter().map(Outcome::from).collect()));
        run.assert_record_verifies();
    }
}

#[test]
fn one_vote_decides_among_forty_in_a_scattered_order() {
    let scattered = (0..39).map(|turn| (turn * 17 % 40, u32::from(turn % 2)));
    let run = scattered.fold(draft(40).start(), |run, (seat, choice)| run.vote(seat, &[choice]));
    assert_eq!(run.finish().outcomes(), ["passed"]);
    let tied = run.vote(39 * 17 % 40, &[NO]);
    assert_eq!(tied.outcomes(), ["failed"]);
    tied.assert_record_verifies();
}

/// Each part on its own, in the order of the record.
fn single_parts(parts: &Parts) -> Vec<Parts> {
    let none = Parts::default;
    let steps = parts.steps.iter().map(|step| Parts { steps: vec![step.clone()], ..none() });
    let notices = parts.notices.iter().map(|notice| Parts { notices: vec![notice.clone()], ..none() });
    let freeze = parts.freeze.iter().map(|freeze| Parts { freeze: Some(freeze.clone()), ..none() });
    let shares = parts.shares.iter().map(|share| Parts { shares: vec![share.clone()], ..none() });
    let result = parts.result.iter().map(|result| Parts { result: Some(result.clone()), ..none() });
    steps.chain(notices).chain(freeze).chain(shares).chain(result).collect()
}

fn joined(parts: &[Parts]) -> Parts {
    parts.iter().cloned().fold(Parts::default(), |mut all, part| {
        append(&mut all, part);
        all
    })
}

/// A checkpoint is all that passes between chunks. So if every stretch leads from the checkpoint before it to
/// the one after it, every split into chunks does.
#[test]
fn any_split_into_chunks_verifies_as_the_whole_does() {
    let stakes = [weight(2), weight(1), veto(1), weight(3), weight(1), weight(2), weight(1)];
    let start =
        draft(7).stakes(&stakes).rules(&[majority_with_abstain(), majority()]).member_closers(2, 3).start();
    let run = start.vote(3, &[YES, NO]).stand_aside(5).vote(0, &[ABSTAIN, YES]).vote(6, &[NO, NO]);
    let run =
        run.notice(Notice::Extension { deadline: LATER }).vote(2, &[YES, YES]).vote(1, &[NO, YES]).close();
    let endings = [run.finish(), run.share(2).notice(Notice::Cancel), start.votes(&[YES; 7])];

    for run in endings {
        let parts = single_parts(&run.parts);
        let open = |end| Poll::open(&run.manifest, None, &joined(&parts[..end]), ENTROPY).unwrap().save();
        let checkpoints: Vec<_> = (0..=parts.len()).map(open).collect();
        assert_eq!(checkpoints[parts.len()], run.poll.save());
        for (start, checkpoint) in checkpoints.iter().enumerate() {
            let resumed = Poll::resume(&run.manifest, checkpoint).unwrap();
            for end in start..=parts.len() {
                let poll = resumed.verify(&joined(&parts[start..end]), ENTROPY).unwrap();
                assert_eq!(poll.save(), checkpoints[end], "parts {start}..{end}");
            }
        }
    }
}
