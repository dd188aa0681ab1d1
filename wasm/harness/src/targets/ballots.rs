//! A counted poll's ballots, as the server takes them and as closers check them.

use crate::{
    Door,
    samples::{ENTROPY, SERVER, bytes, decoded, now, of_poll, record, typed},
};
use tacit_poll::{Bytes, Cast, Record, State, Urn, Vote};

pub fn doors() -> Vec<Door> {
    let Vote { step, request } = typed(&of_poll("counted-parts")["halfWay"]["vote"]);
    let (own_step, own_request) = (step.clone(), request.clone());
    vec![
        checked(),
        deposited(step, move |step| Vote { step, request: own_request.clone() }),
        deposited(request, move |request| Vote { step: own_step.clone(), request }),
    ]
}

/// A record makes each stub from its ballot, so an altered ballot gets as far as its proof.
fn checked() -> Door {
    let whole = record("counted");
    let seeds = whole.steps.iter().map(|ballot| decoded(ballot)).collect();
    let open = Record {
        state: State::Open,
        turnout: 1,
        outcomes: None,
        totals: None,
        steps: Vec::new(),
        notices: Vec::new(),
        freeze: None,
        shares: Vec::new(),
        result: None,
        ..whole
    };
    Door::new(seeds, move |ballot| {
        Record { steps: vec![Bytes(ballot.to_vec()).into()], ..open.clone() }.verify(ENTROPY).is_ok()
    })
}

fn deposited(seed: Bytes, vote_with: impl Fn(Bytes) -> Vote + 'static) -> Door {
    let half_way = &of_poll("counted-parts")["halfWay"];
    let urn = Urn::load(&bytes(&half_way["urn"])).expect("a sample is valid");
    let last_ballot = Some(Bytes(decoded(&record("counted").steps[0])));
    let cast = Cast { voter: typed(&half_way["voter"]), stood_aside: false, last_ballot };
    Door::new(vec![seed.0], move |bytes| {
        urn.clone().deposit(&vote_with(Bytes(bytes.to_vec())), &cast, Some(SERVER), now(), ENTROPY).is_ok()
    })
}
