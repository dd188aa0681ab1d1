//! Making a ballot. Nothing here branches or indexes on a choice.

use super::{
    ballot::{Ballot, generators, inner_product},
    form::{Form, place_values},
};
use crate::{
    encoding::{Bytes, Canonical, Point, compress_all, decompress_all, encode},
    error::{Refusal, Result, require},
    keys::{Entropy, KeyPair, Purpose, Secret},
    poll::Poll,
    request::Request,
    step::{Vote, absorb_choices},
    transcript::{Transcript, label, part_hash},
};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    traits::{MultiscalarMul, VartimeMultiscalarMul},
};
use subtle::Choice;
use zeroize::Zeroizing;

/// A ballot's entries, and all that is needed to prove them right.
pub(crate) struct Witness {
    form: Form,
    pub seat: u16,
    pub number: u8,
    pub key: KeyPair,
    pub bits: Zeroizing<Vec<Scalar>>,
    /// `r` for each entry, then `w`.
    randomness: Zeroizing<Vec<Scalar>>,
    generators: Vec<RistrettoPoint>,
    pub entries: Vec<RistrettoPoint>,
    /// `W`.
    pub committed_bits: Point,
}

impl Poll {
    pub(crate) fn fill_in_ballot(&self, secret: &Secret, choices: &[u32], entropy: &Entropy) -> Result<Vote> {
        let witness = Witness::new(self, secret, choices, entropy)?;
        let ballot = encode(&witness.prove(entropy)?);
        let request = Request::Step { seat: witness.seat, step: part_hash(&ballot) };
        Ok(Vote { request: self.sign_request(request, secret, entropy)?, step: Bytes(ballot) })
    }
}

impl Witness {
    pub fn new(poll: &Poll, secret: &Secret, choices: &[u32], entropy: &Entropy) -> Result<Self> {
        let (form, seat) = (poll.form(), poll.seat_of(secret)?);
        let number = poll.next_number(seat)?;
        let key = secret.key(Purpose::Seat);
        let bits = spell(&form, choices)?;
        let context =
            Transcript::new(label::ENCRYPTION).with("manifest", &form.manifest).with("number", &number);
        let mut random = key.nonces(absorb_choices(context, choices.iter()), entropy);
        let randomness = Zeroizing::new((0..=form.shape.entries()).map(|_| *random.scalar()).collect());
        let (generators, entries, committed_bits) = (generators(bits.len()), Vec::new(), Point([0; 32]));
        let mut witness =
            Self { form, seat, number, key, bits, randomness, generators, entries, committed_bits };
        witness.encrypt()?;
        Ok(witness)
    }

    /// Makes the entries and `W` from the bits.
    pub fn encrypt(&mut self) -> Result<()> {
        let keys = decompress_all(&self.form.lane_keys)?;
        let [values, _] = self.form.shape.evaluate(&self.bits, Scalar::ONE);
        self.entries.clear();
        for (value, r) in values.iter().zip(self.randomness.iter()) {
            self.entries.extend([RistrettoPoint::mul_base(r), RistrettoPoint::mul_base(value) + keys[0] * r]);
            self.entries.extend(keys[1..].iter().map(|key| key * r));
        }
        self.committed_bits = self.commit(&self.randomness[values.len()], &self.bits);
        Ok(())
    }

    fn commit(&self, blinding: &Scalar, bits: &[Scalar]) -> Point {
        Point::from(&RistrettoPoint::multiscalar_mul(std::iter::once(blinding).chain(bits), &self.generators))
    }

    pub fn prove(&self, entropy: &Entropy) -> Result<Ballot> {
        let Self { form, generators, .. } = self;
        let w = &self.randomness[form.shape.entries()];
        let mut ballot = Ballot {
            seat: self.seat,
            number: self.number,
            entries: compress_all(&self.entries),
            bits: self.committed_bits,
            commitments: [Point([0; 32]); _],
            bit_responses: Vec::new(),
            responses: [Canonical(Scalar::ZERO); _],
        };
        let (statement, mut weights) = ballot.statement(form, &self.key.public);
        let mut nonces = self.key.nonces(statement.clone(), entropy);
        let [k_w, tau_0, tau_1, k_rho, k_alpha] = [(); 5].map(|()| nonces.scalar());
        let masks = Zeroizing::new(self.bits.iter().map(|_| *nonces.scalar()).collect::<Vec<_>>());
        let masked = |c: Scalar| masks.iter().zip(self.bits.iter()).map(move |(mask, bit)| mask + c * bit);

        // `Q(masks + c·bits, c)` is `t_0 + c·t_1`, since its term in `c²` is `Q(bits, 1)`, which is zero.
        let at_zero = Zeroizing::new(weights.fold(form, &masks, Scalar::ZERO));
        let once_masked = Zeroizing::new(masked(Scalar::ONE).collect::<Vec<_>>());
        let t_1 = Zeroizing::new(weights.fold(form, &once_masked, Scalar::ONE)[1] - at_zero[1]);
        let key = RistrettoPoint::vartime_multiscalar_mul(&weights.lanes, decompress_all(&form.lane_keys)?);
        let base = RistrettoPoint::mul_base;
        ballot.commitments = [
            self.commit(&k_w, &masks),
            Point::from(&(base(&at_zero[1]) + generators[0] * *tau_0)),
            Point::from(&(base(&t_1) + generators[0] * *tau_1)),
            Point::from(&base(&k_rho)),
            Point::from(&(base(&at_zero[0]) + key * *k_rho)),
            Point::from(&base(&k_alpha)),
        ];

        let c = ballot.challenge(statement);
        let rho = Zeroizing::new(inner_product(&weights.entries, &self.randomness));
        ballot.bit_responses = masked(c).map(Canonical).collect();
        ballot.responses =
            [*k_w + c * w, *tau_0 + c * *tau_1, *k_rho + c * *rho, *k_alpha + c * *self.key.secret]
                .map(Canonical);
        Ok(ballot)
    }
}

/// The bits of the numbers that the choices stand for.
fn spell(form: &Form, mut choices: &[u32]) -> Result<Zeroizing<Vec<Scalar>>> {
    let mut numbers = Zeroizing::new(Vec::with_capacity(form.shape.ranges().count()));
    let mut is_allowed = Choice::from(1);
    for answer in &form.shape.answers {
        is_allowed &=
            answer.write(choices.split_off(..answer.choices()).ok_or(Refusal::BadChoice)?, &mut numbers);
    }
    require(bool::from(is_allowed) && choices.is_empty(), Refusal::BadChoice)?;

    let mut bits = Zeroizing::new(Vec::with_capacity(form.shape.bits()));
    for (&number, most) in numbers.iter().zip(form.shape.ranges()) {
        let top = most.ilog2();
        let top_bit = number >> top;
        let rest = number - top_bit * place_values(most).fold(0, |_, last| last);
        bits.extend((0..top).map(|place| rest >> place & 1).chain([top_bit]).map(Scalar::from));
    }
    Ok(bits)
}
