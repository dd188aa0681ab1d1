//! Calls that only counted polls need.

use crate::{
    Advanced,
    convert::{Js, Messages, Text, Verified, entropy, give},
};
use tacit_poll::{Bytes, Cast, Deposited, Secret, Time, Urn, Vote};
use tacit_scrub::exports;
use tsify::Ts;
use wasm_bindgen::prelude::*;

exports!(
    #[doc = "Checks the next ballots against the stubs, from `progress.count.checked` on."]
    #[wasm_bindgen(js_name = checkBallots)]
    pub fn check_ballots(verified: Ts<Verified>, ballots: Ts<Messages>) -> Js<Advanced> {
        let verified = verified.to_rust()?;
        let poll = verified.resume()?.check_ballots(&ballots.to_rust()?.0, &entropy()?)?;
        Advanced::give(&poll, verified.manifest)
    }

    #[doc = "For the server: each seat's terms, as `deposit` needs them."]
    #[wasm_bindgen]
    pub fn voters(verified: Ts<Verified>) -> Js<Messages> {
        give(&Messages(verified.to_rust()?.resume()?.voters()?))
    }

    #[doc = "For the server: verifies one ballot and signs its receipt."]
    #[wasm_bindgen]
    pub fn deposit(
        urn: String,
        vote: Ts<Vote>,
        cast: Ts<Cast>,
        server_secret: Option<String>,
        now: Ts<Time>,
    ) -> Js<Deposited> {
        let secret: Option<Secret> = server_secret.map(Text::read).transpose()?;
        let urn = Urn::load(&urn.read::<Bytes>()?)?;
        give(&urn.deposit(
            &vote.to_rust()?,
            &cast.to_rust()?,
            secret.as_ref(),
            now.to_rust()?,
            &entropy()?,
        )?)
    }

    #[doc = "For the server: brings its checkpoint up to its urn, given the stubs since the checkpoint."]
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(verified: Ts<Verified>, stubs: Ts<Messages>, urn: String) -> Js<Advanced> {
        let (verified, urn) = (verified.to_rust()?, Urn::load(&urn.read::<Bytes>()?)?);
        Advanced::give(&verified.resume()?.catch_up(&stubs.to_rust()?.0, urn)?, verified.manifest)
    }
);
