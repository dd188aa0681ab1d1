//! Honest polls from start to finish.

use super::fixture::*;
use crate::*;

fn lane_layouts() -> [(&'static str, Draft, usize); 7] {
    [
        ("main", draft(4).no_closer(), 2),
        ("closing", draft(4).no_main_lane(), 2),
        ("main and closing", draft(4), 3),
        ("closing, needing all closers", draft(4).no_main_lane().member_closers(3, 3), 2),
        ("closing and a filler", draft(4).no_main_lane().member_closers(2, 3), 3),
        ("main, closing and a filler", draft(4).member_closers(2, 3), 4),
        ("main, closing and four fillers", draft(4).member_closers(5, 9), 7),
    ]
}

#[test]
fn everyone_votes_in_every_lane_layout() {
    for (lanes, draft, width) in lane_layouts() {
        for (votes, outcome) in [([YES, NO, YES, YES], "passed"), ([YES, NO, NO, YES], "failed")] {
            let run = draft.start().votes(&votes);
            assert_eq!(run.poll.state() == State::Decided, lanes.starts_with("main"), "{lanes}");
            assert_eq!(
                run.poll.tables()[0].iter().map(|entry| entry.len()).collect::<Vec<_>>(),
                [width * 32]
            );
            let run = run.finish();
            assert_eq!(run.outcomes(), [outcome], "{lanes}");
            run.assert_record_verifies();
        }
    }
}

#[test]
fn closers_open_the_votes_cast_when_a_seat_stays_away() {
    for (lanes, draft, _) in lane_layouts().into_iter().skip(1) {
        for (votes, outcome) in [([YES, NO, YES], "passed"), ([YES, NO, NO], "failed")] {
            let run = draft.start().votes(&votes).finish();
            assert_eq!(run.outcomes(), [outcome], "{lanes}");
            run.assert_record_verifies();
        }
    }
}

#[test]
fn every_kind_of_seat_votes() {
    let kinds = [SeatKind::Member, SeatKind::Link, SeatKind::Shared, SeatKind::Mailed];
    let run = draft(4).kinds(&kinds).start().votes(&[YES, YES, NO, YES]).finish();
    assert_eq!(run.outcomes(), ["passed"]);
    run.assert_record_verifies();
}

#[test]
fn progress_follows_the_poll() {
    let run = draft(4).start().vote(2, &[YES]).stand_aside(1).notice(Notice::Extension { deadline: LATER });
    let open = run.poll.progress();
    assert_eq!((open.state, open.voters, open.aside), (State::Open, vec![2], vec![1]));
    assert_eq!((open.deadline, open.closed_at, open.outcomes), (Some(LATER), None, None));

    let run = run.vote(0, &[YES]).at(DEADLINE).close();
    assert_eq!(run.poll.state(), State::Closing);
    let run = run.at(LATER).share(0);
    let decided = run.poll.progress();
    assert_eq!((decided.state, decided.voters, decided.shares), (State::Decided, vec![2, 0], vec![0]));
    assert_eq!((decided.closed_at, decided.outcomes), (Some(DEADLINE), Some(vec!["passed".into()])));
    run.assert_record_verifies();
}
