//! Making a step. Nothing here branches or indexes on a choice, and every choice gives a step of one size.

use super::{Branch, Prepared, Step, Weights, absorb_choices};
use crate::{
    encoding::{Bytes, Canonical, Point, compress_all, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, KeyPair, Purpose, Secret},
    layout::Sources,
    poll::Poll,
    request::Request,
    transcript::{Stream, part_hash},
};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    traits::{Identity, MultiscalarMul, VartimeMultiscalarMul},
};
use serde::{Deserialize, Serialize};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

/// A step or a ballot, with the seat's signed request to store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Vote {
    pub step: Bytes,
    pub request: Bytes,
}

/// The new tables, and all that is needed to prove them right.
pub(crate) struct Witness {
    pub seat: u16,
    pub key: KeyPair,
    pub seat_key: RistrettoPoint,
    pub lane_keys: Vec<RistrettoPoint>,
    pub questions: Vec<QuestionWitness>,
}

pub(crate) struct QuestionWitness {
    pub choice: Zeroizing<u32>,
    pub sources: Sources,
    pub old_table: Vec<RistrettoPoint>,
    pub new_table: Vec<RistrettoPoint>,
    /// `ρ_e` for each new entry.
    pub randomness: Zeroizing<Vec<Scalar>>,
}

impl Poll {
    /// Votes in the seat that `secret` holds. `choices` are those of all questions, end to end: the index of a choice
    /// or of an amount; a 1 or 0 for each slot or option; a score for each; or a rank for each, the lowest first.
    pub fn vote(&self, secret: &Secret, choices: &[u32], entropy: &Entropy) -> Result<Vote> {
        if self.count.is_some() {
            return self.fill_in_ballot(secret, choices, entropy);
        }
        self.seal_step(&Witness::new(self, secret, choices, entropy)?, secret, entropy)
    }

    /// [`Self::vote`], with less left to do if `prepared` is for this seat and this head.
    pub fn vote_prepared(
        &self,
        prepared: Option<Prepared>,
        secret: &Secret,
        choices: &[u32],
        entropy: &Entropy,
    ) -> Result<Vote> {
        let seat = self.seat_of(secret)?;
        let Some(prepared) =
            prepared.filter(|prepared| (prepared.head, prepared.seat) == (self.head(), seat))
        else {
            return self.vote(secret, choices, entropy);
        };
        self.require_awaited(seat)?;
        self.seal_step(&Witness::choose(prepared, secret, choices)?, secret, entropy)
    }

    fn seal_step(&self, witness: &Witness, secret: &Secret, entropy: &Entropy) -> Result<Vote> {
        let step = encode(&witness.prove(self, entropy));
        let request = Request::Step { seat: witness.seat, step: part_hash(&step) };
        Ok(Vote { request: self.sign_request(request, secret, entropy)?, step: Bytes(step) })
    }
}

impl Witness {
    pub fn new(poll: &Poll, secret: &Secret, choices: &[u32], entropy: &Entropy) -> Result<Self> {
        Self::choose(Prepared::new(poll, secret, choices, entropy)?, secret, choices)
    }

    fn choose(prepared: Prepared, secret: &Secret, choices: &[u32]) -> Result<Self> {
        let Prepared { seat, seat_key, lane_keys, tables, .. } = prepared;
        require(choices.len() == tables.len(), Refusal::BadChoice)?;
        let questions = tables.into_iter().zip(choices).map(|(table, choice)| {
            require((*choice as usize) < table.sources.choices, Refusal::BadChoice)?;
            Ok(QuestionWitness {
                choice: Zeroizing::new(*choice),
                new_table: table.choose(choice),
                sources: table.sources,
                old_table: table.old_table,
                randomness: table.randomness,
            })
        });
        Ok(Self {
            seat,
            key: secret.key(Purpose::Seat),
            seat_key,
            lane_keys,
            questions: questions.collect::<Result<_>>()?,
        })
    }

    /// Every branch is first simulated, the true one with a challenge of zero. What is left of the real
    /// challenge then goes to the true branch, by constant-time selection.
    pub fn prove(&self, poll: &Poll, entropy: &Entropy) -> Step {
        let tables = self.questions.iter().map(|question| compress_all(&question.new_table)).collect();
        let mut step = Step { previous: poll.head(), seat: self.seat, tables, proofs: Vec::new() };
        let (statement, weights) = step.statement(poll);
        let choices = self.questions.iter().map(|question| &*question.choice);
        let mut nonces = self.key.nonces(absorb_choices(statement.clone(), choices), entropy);
        step.proofs = (self.questions.iter().zip(&weights))
            .map(|(question, weights)| {
                self.simulate(question, weights, poll.manifest.terms.main_lane, &mut nonces)
            })
            .collect();

        let challenge = step.challenge(statement);
        for ((branches, question), weights) in step.proofs.iter_mut().zip(&self.questions).zip(&weights) {
            let rho = weights.entries.iter().zip(question.randomness.iter()).map(|(gamma, rho)| gamma * rho);
            let rho = Zeroizing::new(rho.sum::<Scalar>());
            let rest =
                Zeroizing::new(challenge - branches.iter().map(|branch| branch.challenge.0).sum::<Scalar>());
            for (choice, branch) in (0..).zip(branches) {
                let part = Zeroizing::new(Scalar::conditional_select(
                    &Scalar::ZERO,
                    &rest,
                    question.choice.ct_eq(&choice),
                ));
                branch.challenge.0 += *part;
                branch.rho_response.0 += *part * *rho;
                branch.alpha_response.0 += *part * *self.key.secret;
            }
        }
        step
    }

    fn simulate(
        &self,
        question: &QuestionWitness,
        weights: &Weights,
        main_lane: bool,
        nonces: &mut Stream,
    ) -> Vec<Branch> {
        // These sums are public, and are worked out for every choice alike.
        let width = self.lane_keys.len() + 1;
        let fold_lanes =
            |lanes: &[RistrettoPoint]| RistrettoPoint::vartime_multiscalar_mul(&weights.lanes, lanes);
        let fold = |table: &[RistrettoPoint], entries: &[usize]| {
            let column = |at| {
                let points = entries.iter().map(|entry| table[entry * width + at]);
                RistrettoPoint::vartime_multiscalar_mul(&weights.entries, points)
            };
            (column(0), fold_lanes(&(1..width).map(column).collect::<Vec<_>>()))
        };
        let key = fold_lanes(&self.lane_keys);
        let (new_u, new_c) = fold(&question.new_table, &(0..weights.entries.len()).collect::<Vec<_>>());

        let branch = |choice: usize| {
            let old_entries: Vec<_> =
                question.sources.entries().map(|sources| sources[choice] as usize).collect();
            let (old_u, old_c) = fold(&question.old_table, &old_entries);
            let unmasked = if main_lane { old_u } else { RistrettoPoint::identity() };
            let is_true = question.choice.ct_eq(&(choice as u32));
            let [mut c, z_rho, z_alpha] = [(); 3].map(|()| nonces.scalar());
            c.conditional_assign(&Scalar::ZERO, is_true);
            let factors = Zeroizing::new([*z_rho, -*z_alpha, -*c]);
            let commitments = [
                RistrettoPoint::mul_base(&z_rho) - (new_u - old_u) * *c,
                RistrettoPoint::multiscalar_mul(factors.iter(), [key, unmasked, new_c - old_c]),
                RistrettoPoint::mul_base(&z_alpha) - self.seat_key * *c,
            ];
            Branch {
                commitments: commitments.each_ref().map(Point::from),
                challenge: Canonical(*c),
                rho_response: Canonical(*z_rho),
                alpha_response: Canonical(*z_alpha),
            }
        };
        (0..question.sources.choices).map(branch).collect()
    }
}
