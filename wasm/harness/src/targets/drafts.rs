//! Polls that are properly signed, whatever their terms. What passes review must open, take votes and end.

use crate::{
    Door,
    drafts::{RULES, draft, member},
    memory,
    samples::{ENTROPY, ORGANISER, SERVER, now},
};
use arbitrary::Unstructured;
use tacit_poll::{
    Access, Cast, Credential, Draft, DraftCloser, Poll, PollId, Purpose, Request, Result, Rule, State,
    Submission, Urn, Vote,
};

const ID: PollId = PollId([1; 16]);

/// Larger polls are only reviewed, or only opened, or the fuzzer would try few.
const MAX_OPENED_SEATS: usize = 40;
const MAX_OPENED_TOTALS: u64 = 200_000;
const MAX_VOTING_SEATS: usize = 4;
const MAX_VOTING_POINTS: u64 = 200;

pub fn doors() -> Vec<Door> {
    // The zeros change nothing, and give the fuzzer something to alter.
    let seed = |rule, mode| [&[rule, mode], &[0; 48][..]].concat();
    let seeds: Vec<_> = (0..RULES).flat_map(|rule| [seed(rule, 0), seed(rule, 1)]).collect();
    let reviews =
        |bytes: &[u8]| draft(&mut Unstructured::new(bytes)).is_ok_and(|draft| draft.review(now()).is_ok());
    // Reviewing alone is far quicker, so it has a door of its own.
    vec![Door { due, ..Door::new(seeds.clone(), reviews) }, Door { due, ..Door::new(seeds, feed) }]
}

/// A few bytes stand for many seats, so the draft also counts at its length in writing.
fn due(bytes: &[u8]) -> u64 {
    draft(&mut Unstructured::new(bytes))
        .map_or(0, |draft| memory::for_bytes(format!("{draft:?}").len()) + memory::for_draft(&draft))
}

fn feed(bytes: &[u8]) -> bool {
    let mut bytes = Unstructured::new(bytes);
    let Ok(draft) = draft(&mut bytes) else { return false };
    let Ok(size) = draft.review(now()) else { return false };
    if draft.seats.len() <= MAX_OPENED_SEATS && size.layout_totals <= MAX_OPENED_TOTALS {
        let poll = open(&draft).expect("a draft that passes review opens");
        if draft.seats.len() <= MAX_VOTING_SEATS && size.points <= MAX_VOTING_POINTS {
            hold(poll, &draft, &mut bytes).expect("honest parts are accepted");
        }
    }
    true
}

fn open(draft: &Draft) -> Result<Poll> {
    let server = Credential::for_poll(SERVER, Purpose::Server, &ID, ENTROPY).to_bytes();
    let manifest = draft.sign(ID, ORGANISER, None, &server, now(), ENTROPY)?;
    let poll = Poll::admit(&manifest, ID, SERVER, now(), ENTROPY)?;
    poll.describe().map(|_| poll)
}

fn hold(mut poll: Poll, draft: &Draft, bytes: &mut Unstructured) -> Result<()> {
    let access = Access::Organiser { secret: ORGANISER.clone(), seat: None };
    let count: usize = draft.questions.iter().map(|question| answers(&question.rule)).sum();
    for seat in 0..draft.seats.len() as u16 {
        let choices: Vec<u32> = (0..count).map(|_| bytes.arbitrary::<u8>().unwrap_or(0).into()).collect();
        // A seat whose choices are refused stays away.
        if let Ok(vote) = poll.vote(&poll.seat_secret(&access, seat)?, &choices, ENTROPY) {
            poll = if draft.counted {
                deposit(poll, seat, &vote)?
            } else {
                submit(&poll, Submission::Vote(vote))?
            };
        }
    }
    if poll.state() == State::Open && poll.terms().closes_early {
        poll = submit(
            &poll,
            Submission::Close { request: poll.sign_request(Request::Close, ORGANISER, ENTROPY)? },
        )?;
    }
    let has_organiser = matches!(draft.closers.first(), Some(DraftCloser::Organiser));
    let closers = has_organiser.then(|| ORGANISER.clone()).into_iter().chain((0..).map(member));
    for closer in closers.take(draft.closers.len()) {
        if poll.state() == State::Closing {
            let share = poll.share(&closer, poll.progress().head, now(), ENTROPY)?;
            poll = submit(&poll, Submission::Share { share })?;
        }
    }
    let progress = poll.progress();
    assert_ne!(progress.state, State::Closing, "every closer has shared");
    assert!(progress.outcomes.is_none_or(|outcomes| outcomes.len() == draft.questions.len()));
    Ok(())
}

/// How many numbers a voter gives.
fn answers(rule: &Rule) -> usize {
    match rule {
        Rule::FindTime(rule) => rule.slots.len(),
        Rule::Approval(rule) => rule.options.len(),
        Rule::Score(rule) => rule.options.len(),
        Rule::Ranking(rule) => rule.options.len(),
        _ => 1,
    }
}

fn submit(poll: &Poll, submission: Submission) -> Result<Poll> {
    Ok(poll.accept(submission, Some(SERVER), now(), ENTROPY)?.poll)
}

fn deposit(poll: Poll, seat: u16, vote: &Vote) -> Result<Poll> {
    let cast = Cast { voter: poll.voters()?.swap_remove(seat.into()), stood_aside: false, last_ballot: None };
    let deposited = poll.urn()?.deposit(vote, &cast, Some(SERVER), now(), ENTROPY)?;
    poll.catch_up(&[deposited.stub], Urn::load(&deposited.urn)?)
}
