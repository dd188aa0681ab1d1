//! The one way into a [`Poll`], for the server, the browser and the command line alike.

use crate::{
    batch::Batch,
    encoding::{Hash, decode},
    error::{At, Place, Refusal, Result, require},
    keys::Entropy,
    manifest::{Manifest, manifest_hash},
    poll::Poll,
    proofs::Signed,
    record::Parts,
};
use std::ops::Range;

const EVERY_STEP: Range<usize> = 0..usize::MAX;

impl Poll {
    /// Verifies a manifest and what follows it in one multi-scalar multiplication. `expected` is the manifest
    /// hash from the invitation, where there is one.
    pub fn open(manifest: &[u8], expected: Option<Hash>, parts: &Parts, entropy: &Entropy) -> Result<Self> {
        let hash = manifest_hash(manifest);
        require(expected.is_none_or(|expected| expected == hash), Refusal::OtherManifest)?;
        Batch::verify(entropy, |batch| {
            let signed: Signed<Manifest> = decode(manifest).at(Place::Manifest)?;
            signed.statement.queue(&signed.signature, batch).at(Place::Manifest)?;
            Self::start(signed.statement, hash)?.queue(parts, EVERY_STEP, batch)
        })
    }

    /// Verifies further parts, at a cost that does not depend on the earlier ones.
    pub fn verify(&self, parts: &Parts, entropy: &Entropy) -> Result<Self> {
        Batch::verify(entropy, |batch| self.clone().queue(parts, EVERY_STEP, batch))
    }

    /// Of the steps, only those at the positions `proven` have their proofs checked.
    pub(crate) fn queue(mut self, parts: &Parts, proven: Range<usize>, batch: &mut Batch) -> Result<Self> {
        match self.count {
            Some(_) => self.link_stubs(&parts.steps)?,
            None => self.queue_steps(&parts.steps, proven, batch)?,
        }
        for notice in &parts.notices {
            let place =
                Place::Notice(self.checkpoint.notices.len() + usize::from(self.checkpoint.cancel.is_some()));
            self.queue_notice(notice, batch).at(place)?;
        }
        if let Some(freeze) = &parts.freeze {
            self.queue_freeze(freeze, batch).at(Place::Freeze)?;
        }
        for share in &parts.shares {
            let place = Place::Share(self.checkpoint.shares.len());
            self.queue_share(share, batch).at(place)?;
        }
        if let Some(result) = &parts.result {
            self.queue_result(result, batch).at(Place::Result)?;
        }
        Ok(self)
    }
}
