//! Holding the server to what it said before.

use crate::{
    batch::Batch,
    chain::{Receipt, next_head},
    encoding::{Bytes, decode},
    error::{At, Place, Refusal, Result, require},
    keys::Entropy,
    poll::Poll,
    proofs::{Signed, Statement},
    step::Step,
    transcript::part_hash,
};
use borsh::BorshDeserialize;
use serde::{Deserialize, Serialize};

/// What a device was given or shown earlier. It must have been held before the record was fetched.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Evidence {
    pub receipts: Vec<Bytes>,
    /// Notices that this device sent and the server accepted.
    pub notices: Vec<Bytes>,
    #[serde(default)]
    pub freeze: Option<Bytes>,
}

/// What to do about a step that has no receipt yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Retry {
    /// It follows the current head: send it.
    Send,
    /// It is in the chain: send it again to get its receipt.
    Landed,
    /// Other seats came first: build the same vote anew.
    Rebuild,
}

impl Poll {
    pub fn check_evidence(&self, evidence: &Evidence, entropy: &Entropy) -> Result<()> {
        let checkpoint = &self.checkpoint;
        for receipt in &evidence.receipts {
            let is_kept = if self.count.is_some() {
                self.bears_out(&self.said_by_server(receipt, entropy).at(Place::Receipt)?)
            } else {
                let Receipt { steps, head } = self.said_by_server(receipt, entropy).at(Place::Receipt)?;
                checkpoint.heads.get(steps as usize) == Some(&head)
            };
            require(is_kept, Refusal::ReceiptContradicted)?;
        }
        for hash in evidence.notices.iter().map(|notice| part_hash(notice)) {
            require(
                checkpoint.notices.contains(&hash) || checkpoint.cancel == Some(hash),
                Refusal::NoticeContradicted,
            )?;
        }
        if let Some(freeze) = &evidence.freeze {
            Batch::verify(entropy, |batch| self.queue_signed_freeze(freeze, batch)).at(Place::Freeze)?;
            require(self.freeze_hash() == Some(part_hash(freeze)), Refusal::FreezeContradicted)?;
        }
        Ok(())
    }

    /// Checks that `receipt` is the server's promise to keep exactly this step.
    pub fn check_receipt(&self, step: &[u8], receipt: &[u8], entropy: &Entropy) -> Result<()> {
        if self.count.is_some() {
            return self.check_ballot_receipt(step, receipt, entropy);
        }
        let previous = decode::<Step>(step)?.previous;
        let before = self.checkpoint.heads.iter().position(|head| *head == previous).ok_or(Refusal::Fork)?;
        let expected = Receipt { steps: before as u32 + 1, head: next_head(&previous, step) };
        require(
            self.said_by_server::<Receipt>(receipt, entropy).at(Place::Receipt)? == expected,
            Refusal::WrongReceipt,
        )
    }

    /// A vote is built again only on a chain that strictly extends its head and holds no step of its seat.
    pub fn retry(&self, step: &[u8]) -> Result<Retry> {
        if self.count.is_some() {
            return self.retry_ballot(step);
        }
        let Step { previous, seat, .. } = decode(step)?;
        let heads = &self.checkpoint.heads;
        let before = heads.iter().position(|head| *head == previous).ok_or(Refusal::Fork)?;
        if heads.get(before + 1) == Some(&next_head(&previous, step)) {
            return Ok(Retry::Landed);
        }
        self.require_awaited(seat)?;
        Ok(if previous == self.head() { Retry::Send } else { Retry::Rebuild })
    }

    pub(crate) fn said_by_server<T: Statement + BorshDeserialize>(
        &self,
        bytes: &[u8],
        entropy: &Entropy,
    ) -> Result<T> {
        let signed: Signed<T> = decode(bytes)?;
        Batch::verify(entropy, |batch| {
            signed.queue(&self.manifest_hash(), &self.manifest.server.key, batch)
        })?;
        Ok(signed.statement)
    }
}
