//! What travels outside the record: receipts, requests, credentials and links.

use crate::{
    Door,
    samples::{ENTROPY, bytes, each, of_poll, opened, record, text},
};
use serde_json::Value;
use tacit_poll::{Bytes, Credential, Evidence, Link, Purpose};

pub fn doors() -> Vec<Door> {
    vec![
        receipts("closers", &of_poll("receipts")),
        receipts("counted", &of_poll("counted-parts")["receipts"]),
        requests(),
        credentials("memberSeat", Purpose::Seat),
        credentials("memberCloser", Purpose::Closer),
        links(),
    ]
}

fn receipts(name: &str, seeds: &Value) -> Door {
    let poll = record(name).verify(ENTROPY).expect("a sample is valid");
    Door::new(each(seeds, bytes), move |receipt| {
        let evidence = Evidence { receipts: vec![Bytes(receipt.to_vec())], ..Evidence::default() };
        poll.check_evidence(&evidence, ENTROPY).is_ok()
    })
}

fn requests() -> Door {
    let poll = record("closers").verify(ENTROPY).expect("a sample is valid");
    let seeds = each(&of_poll("requests"), |request| bytes(&request["signed"]));
    Door::new(seeds, move |request| poll.authorise(request, ENTROPY).is_ok())
}

fn credentials(name: &str, purpose: Purpose) -> Door {
    let seed = bytes(&of_poll("credentials")[name]);
    Door::new(vec![seed], move |credential| Credential::member_of(credential, purpose, ENTROPY).is_ok())
}

fn links() -> Door {
    let sample = of_poll("links");
    let poll = opened(&bytes(&sample["manifest"]));
    let seeds = each(&sample["links"], |link| {
        format!("{}#{}", text(&link["link"]["poll"]), text(&link["fragment"])).into_bytes()
    });
    Door::for_text(seeds, move |link| {
        let (id, fragment) = link.split_once('#').unwrap_or((link, ""));
        Link::parse(id, fragment).and_then(|link| poll.check_access(&link.access)).is_ok()
    })
}
