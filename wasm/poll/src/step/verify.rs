//! Checking steps. Each table is in the batch once, though two steps refer to it.

use super::{Branch, Step, Weights, Workbench};
use crate::{
    batch::Batch,
    chain::next_head,
    encoding::{Bytes, Point, compress_all, decode, decompress_all},
    error::{At, Place, Refusal, Result, require},
    layout::Sources,
    poll::Poll,
};
use curve25519_dalek::{RistrettoPoint, Scalar};
use std::ops::Range;

/// Where the points that a step refers to are in the batch.
struct Terms {
    tables: Vec<usize>,
    lane_keys: Vec<usize>,
    seat_key: usize,
}

impl Terms {
    fn new(tables: &[&Vec<Point>], lane_keys: &[RistrettoPoint], batch: &mut Batch) -> Result<Self> {
        let lane_keys = (batch.insert(lane_keys)..).take(lane_keys.len()).collect();
        let tables = tables.iter().map(|points| Ok(batch.insert(&decompress_all(points)?)));
        Ok(Self { tables: tables.collect::<Result<_>>()?, lane_keys, seat_key: 0 })
    }
}

impl Poll {
    pub(crate) fn queue_steps(
        &mut self,
        encoded: &[Bytes],
        proven: Range<usize>,
        batch: &mut Batch,
    ) -> Result<()> {
        // Layouts need the order of the seats in advance. A step that does not fit the chain is reported
        // after the proofs before it, since an altered step also breaks the link from the next.
        let mut steps = Vec::new();
        let mut chain = self.clone();
        let linked = encoded.iter().try_for_each(|bytes| {
            let place = Place::Step(chain.turnout());
            steps.push(chain.link_step(bytes).at(place)?);
            Ok(())
        });
        if steps.is_empty() {
            return linked;
        }

        let mut bench = Workbench::new(self, &chain.checkpoint.voters[self.turnout()..])?;
        let sizes = (self.turnout()..).zip(encoded).filter(|(index, _)| proven.contains(index));
        batch.reserve(sizes.map(|(_, step)| step.len() / size_of::<Point>()).sum());
        let mut latest: Vec<_> = self.checkpoint.tables.iter().map(|table| &table.points).collect();
        let mut shared = None;
        for (index, step) in (self.turnout()..).zip(&steps) {
            let (seat_key, sources) = self.fit(step, &mut bench).at(Place::Step(index))?;
            if proven.contains(&index) {
                let terms = match &mut shared {
                    Some(terms) => terms,
                    None => shared.insert(Terms::new(&latest, &bench.lane_keys, batch)?),
                };
                terms.seat_key = batch.insert(&[seat_key]);
                if self.manifest.terms.main_lane {
                    terms.lane_keys[0] = batch.insert(&bench.lane_keys[..1]);
                }
                self.queue_proof(step, &sources, terms, batch).at(Place::Step(index))?;
            }
            latest = step.tables.iter().collect();
        }
        linked?;

        *self = chain;
        self.checkpoint.lane_keys = compress_all(&bench.lane_keys);
        let last_tables = steps.pop().into_iter().flat_map(|step| step.tables);
        for ((table, layout), points) in self.checkpoint.tables.iter_mut().zip(bench.layouts).zip(last_tables)
        {
            table.points = points;
            table.neutral_entry = layout.neutral_entry();
            table.layout = layout.into_entries();
        }
        Ok(())
    }

    fn link_step(&mut self, bytes: &[u8]) -> Result<Step> {
        let step: Step = decode(bytes)?;
        require(self.checkpoint.heads.contains(&step.previous), Refusal::ForeignStep)?;
        self.require_awaited(step.seat)?;
        require(step.previous == self.head(), Refusal::StaleStep)?;
        self.checkpoint.heads.push(next_head(&step.previous, bytes));
        self.checkpoint.voters.push(step.seat);
        Ok(step)
    }

    /// Moves the layouts past the step, which must have the size that they give.
    fn fit(&self, step: &Step, bench: &mut Workbench) -> Result<(RistrettoPoint, Vec<Sources>)> {
        let (seat_key, sources) = bench.advance(self, step.seat)?;
        let width = self.manifest.terms.entry_width();
        let table_sizes = sources.iter().map(|sources| sources.entries().len() * width);
        let branch_counts = sources.iter().map(|sources| sources.choices);
        let fits = step.tables.iter().map(Vec::len).eq(table_sizes)
            && step.proofs.iter().map(Vec::len).eq(branch_counts);
        require(fits, Refusal::WrongShape).map(|()| (seat_key, sources))
    }

    fn queue_proof(
        &self,
        step: &Step,
        sources: &[Sources],
        terms: &mut Terms,
        batch: &mut Batch,
    ) -> Result<()> {
        let (statement, weights) = step.statement(self);
        let challenge = step.challenge(statement);
        for (question, branches) in step.proofs.iter().enumerate() {
            let new_table = batch.insert(&decompress_all(&step.tables[question])?);
            let old_table = std::mem::replace(&mut terms.tables[question], new_table);
            let sum: Scalar = branches.iter().map(|branch| branch.challenge.0).sum();
            require(sum == challenge, Refusal::BadProof)?;
            self.queue_branches(
                branches,
                &sources[question],
                &weights[question],
                (old_table, new_table),
                terms,
                batch,
            )?;
        }
        batch.end_part(Refusal::BadProof)
    }

    /// Adds, for each branch, with commitments `A`, `B`, `H` and the verifier's weights `u`, `v`, `w`:
    /// `u(A + c·ΔU − z_ρ·G) + v(B + c·ΔC − z_ρ·Y + z_α·U_b) + w(H + c·h − z_α·G)`.
    fn queue_branches(
        &self,
        branches: &[Branch],
        sources: &Sources,
        weights: &Weights,
        (old_table, new_table): (usize, usize),
        terms: &Terms,
        batch: &mut Batch,
    ) -> Result<()> {
        let width = weights.lanes.len() + 1;
        // What multiplies an entry's `U` and its lanes, before the weights of that entry and lane.
        let (mut new_u, mut all_z_rho) = (Scalar::ZERO, Scalar::ZERO);
        let mut factors = Vec::new();
        for branch in branches {
            let (c, z_rho, z_alpha) = (branch.challenge.0, branch.rho_response.0, branch.alpha_response.0);
            let commitments = decompress_all(&branch.commitments)?;
            let [u, v, w] = [batch.weight(), batch.weight(), batch.weight()];
            for (weight, commitment) in [u, v, w].into_iter().zip(commitments) {
                batch.add(weight, commitment);
            }
            batch.add_base(-(u * z_rho + w * z_alpha));
            batch.add_at(terms.seat_key, w * c);
            let unmasking = if self.manifest.terms.main_lane { v * z_alpha } else { Scalar::ZERO };
            new_u += u * c;
            all_z_rho += v * z_rho;
            factors.push((unmasking - u * c, v * c));
        }
        for (&key, lambda) in terms.lane_keys.iter().zip(&weights.lanes) {
            batch.add_at(key, -(all_z_rho * lambda));
        }

        // The lane weights come last, so that they cost the same however many choices there are.
        let add_to_lanes = |batch: &mut Batch, entry: usize, factor: Scalar| {
            batch.add_at(entry + 1, factor);
            (entry + 2..)
                .zip(&weights.lanes[1..])
                .for_each(|(lane, lambda)| batch.add_at(lane, factor * lambda));
        };
        let mut old_lanes = vec![Scalar::ZERO; sources.old_table_entries()];
        for (entry, (old_entries, gamma)) in sources.entries().zip(&weights.entries).enumerate() {
            let mut new_lanes = Scalar::ZERO;
            for (&old_entry, (old_u, lanes)) in old_entries.iter().zip(&factors) {
                batch.add_at(old_table + old_entry as usize * width, gamma * old_u);
                let lanes = gamma * lanes;
                new_lanes += lanes;
                old_lanes[old_entry as usize] -= lanes;
            }
            batch.add_at(new_table + entry * width, gamma * new_u);
            add_to_lanes(batch, new_table + entry * width, new_lanes);
        }
        for (entry, factor) in old_lanes.into_iter().enumerate() {
            add_to_lanes(batch, old_table + entry * width, factor);
        }
        Ok(())
    }
}
