//! Frozen samples of a counted poll's formats. With `WRITE_SAMPLES=1`, those that are missing are written.

use super::fixture::*;
use crate::{
    tests::{
        fixture::*,
        samples::{assert_frozen, bytes, record, sample},
    },
    *,
};
use serde_json::{from_value, json};

#[test]
fn the_seeds_still_make_the_samples() {
    let half_way = every_answer().start_counted().vote(1, OTHER_CHOICES).vote(2, OTHER_CHOICES);
    let next = half_way.run.ballot(1, CHOICES);
    let ended = half_way.deposit(1, &next).unwrap().vote(0, CHOICES);
    let ended = ended.then(|run| run.stand_aside(3).close().share(2).share(0));
    let parts = json!({
        "stubs": ended.run.parts.steps,
        "receipts": ended.run.receipts,
        "checkpoints": { "halfWay": half_way.run.poll.save(), "unchecked": ended.follower().save() },
        "halfWay": { "urn": half_way.run.poll.urn().unwrap().save(), "voter": half_way.cast(1).voter, "vote": next },
    });
    assert_frozen("record-counted", &json!(ended.record()));
    assert_frozen("counted-parts", &parts);
}

fn ballots() -> Vec<Bytes> {
    from_value(sample("record-counted")["steps"].clone()).unwrap()
}

fn verified() -> Poll {
    record("record-counted").verify(ENTROPY).unwrap()
}

#[test]
fn the_record_still_verifies() {
    let Progress { voters, outcomes, count, .. } = verified().progress();
    let totals = vec![vec![4, 1, 1], vec![4, 4, 1], vec![4, 4, 1, 4, 1, 0], vec![17]];
    assert_eq!((voters, count.unwrap().totals), (vec![1, 2, 0], Some(totals)));
    let (picked, ranked) = (Outcome::Names(options()[..2].to_vec()), Outcome::Names(vec!["A".into()]));
    assert_eq!(outcomes.unwrap(), ["failed".into(), picked, ranked, Outcome::Number(17)]);
}

#[test]
fn the_stubs_and_checkpoints_still_lead_to_the_record() {
    let (parts, manifest) = (sample("counted-parts"), bytes(&sample("record-counted")["manifest"]));
    let resume = |name: &str| Poll::resume(&manifest, &bytes(&parts["checkpoints"][name])).unwrap();
    let stubs: Vec<Bytes> = from_value(parts["stubs"].clone()).unwrap();
    let rest = Parts { steps: stubs[2..].to_vec(), ..from_value(sample("record-counted")).unwrap() };
    for poll in [resume("halfWay").verify(&rest, ENTROPY).unwrap(), resume("unchecked")] {
        assert_eq!(poll.check_ballots(&ballots(), ENTROPY).unwrap().save(), verified().save());
    }
}

#[test]
fn the_receipts_still_hold() {
    let receipts: [Bytes; 4] = from_value(sample("counted-parts")["receipts"].clone()).unwrap();
    let poll = verified();
    for (ballot, receipt) in ballots().iter().zip(&receipts) {
        assert_eq!(poll.check_receipt(ballot, receipt, ENTROPY), Ok(()));
    }
    assert_eq!(
        poll.check_evidence(&Evidence { receipts: receipts.into(), ..Evidence::default() }, ENTROPY),
        Ok(())
    );
}

#[test]
fn the_urn_still_takes_the_next_ballot() {
    let parts = sample("counted-parts");
    let stored = &parts["halfWay"];
    let cast =
        Cast { voter: bytes(&stored["voter"]), stood_aside: false, last_ballot: Some(ballots().remove(0)) };
    let (urn, vote) =
        (Urn::load(&bytes(&stored["urn"])).unwrap(), from_value(stored["vote"].clone()).unwrap());
    let Deposited { position, stub, receipt, .. } =
        urn.deposit(&vote, &cast, Some(SERVER), NOW, ENTROPY).unwrap();
    assert_eq!((position, stub, receipt), (2, bytes(&parts["stubs"][2]), bytes(&parts["receipts"][2])));
}
