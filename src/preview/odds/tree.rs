//! The ways that an action can go, as a tree whose branches share what follows them.

use std::collections::{BTreeMap, HashMap};

use super::result::{UnitResult, UnitStatus, test_of};
use crate::{
    content::Library,
    rules::{ByFace, Checkpoint, DryRun, Event, Forks, Reads, Stretch, UnitId},
};

/// The work allowed for following every roll, and then for sampling. It is counted, not timed, so that every machine gives the same figures.
const EXACT_WORK: usize = 150_000;
const SAMPLING_WORK: usize = 85_000;
const FEWEST_SAMPLES: usize = 50;

/// The weight of an extreme sample, which shows what can happen but not how often.
const BARELY_POSSIBLE: f64 = 1e-9;

struct Branch {
    chance: ByFace,
    events: Vec<Event>,
    /// Of the units that it read, at its end.
    statuses: Vec<(UnitId, UnitStatus)>,
    next: Option<usize>,
}

#[derive(Default)]
struct Node {
    branches: Vec<Branch>,
    /// What any later step reads.
    reads: Reads,
}

#[derive(Default)]
pub struct Tree {
    /// Each comes after all that it leads to, so the last is the root.
    nodes: Vec<Node>,
    work: usize,
}

/// The checkpoints that have been explored, by their buckets: each with whether the shared d20 was rolled, and its node.
type Explored = HashMap<u64, Vec<(Checkpoint, bool, usize)>>;

impl Tree {
    /// `None` if it takes too much work.
    pub fn of_every_roll(run: &mut DryRun) -> Option<Self> {
        let mut tree = Self::default();
        tree.explore(run, false, &mut Explored::new(), 0)?;
        Some(tree)
    }

    /// Gives the node for where `run` now is.
    fn explore(
        &mut self,
        run: &mut DryRun,
        has_shared_d20: bool,
        explored: &mut Explored,
        depth: usize,
    ) -> Option<usize> {
        const DEEPEST: usize = 200;
        let here = run.checkpoint();
        let bucket = here.bucket();
        let alike = explored.get(&bucket).map_or(&[][..], Vec::as_slice);
        self.work += alike.len();
        let is_alike = |&&(ref other, had_d20, node): &&(Checkpoint, bool, usize)| {
            had_d20 == has_shared_d20 && other.has_same_future(&here, self.nodes[node].reads)
        };
        if let Some(&(.., node)) = alike.iter().rfind(is_alike) {
            return Some(node);
        }
        let (mut node, mut forks) = (Node::default(), Forks::default());
        loop {
            forks.has_shared_d20 = has_shared_d20;
            let stretch = run.run_stretch(&mut forks);
            if forks.is_incomplete || self.work > EXACT_WORK || depth > DEEPEST {
                return None;
            }
            let is_last = stretch.is_last;
            node.reads |= stretch.reads;
            let mut branch = self.branch(run, stretch, forks.chance());
            if !is_last {
                let next = self.explore(run, forks.has_shared_d20, explored, depth + 1)?;
                node.reads |= self.nodes[next].reads;
                branch.next = Some(next);
            }
            node.branches.push(branch);
            if !forks.advance() {
                break;
            }
            run.rewind(&here);
        }
        explored.entry(bucket).or_default().push((here, has_shared_d20, self.nodes.len()));
        self.nodes.push(node);
        Some(self.nodes.len() - 1)
    }

    /// One branch for each time that the action is played.
    pub fn of_samples(run: &mut DryRun, start: &Checkpoint) -> Self {
        let (mut tree, mut root) = (Self::default(), Node::default());
        // The least and the most damage are shown, and chance alone would seldom find them.
        let mut extremes = [(false, false), (false, true), (true, false), (true, true)].into_iter();
        while root.branches.len() < FEWEST_SAMPLES || tree.work < SAMPLING_WORK {
            run.rewind(start);
            let (stretch, weight) = match extremes.next() {
                Some((is_highest, is_met)) => {
                    (run.run_to_the_end(&mut Forks::extreme(is_highest, is_met)), BARELY_POSSIBLE)
                }
                None => (run.run_with_seed(root.branches.len() as u64), 1.0),
            };
            root.reads |= stretch.reads;
            root.branches.push(tree.branch(run, stretch, [weight; 20]));
        }
        let total: f64 = root.branches.iter().map(|branch| branch.chance[0]).sum();
        for branch in &mut root.branches {
            branch.chance = branch.chance.map(|weight| weight / total);
        }
        tree.nodes.push(root);
        tree
    }

    fn branch(&mut self, run: &DryRun, stretch: Stretch, chance: ByFace) -> Branch {
        let view = run.view();
        // A rewind costs as much as a few steps, and each step more the more there is in the fight.
        self.work += (stretch.steps + 6) * (view.units.len() + 2 * view.lasting.len() + 8);
        let read = view.units.iter().filter(|unit| stretch.reads.includes(unit.id));
        let statuses = read.map(|unit| (unit.id, UnitStatus::of(unit))).collect();
        Branch { chance, events: stretch.events, statuses, next: None }
    }

    /// Each way that things can end for one unit, with its chance.
    pub fn results_for(
        &self,
        unit: UnitId,
        before: &UnitResult,
        library: &Library,
    ) -> Vec<(UnitResult, f64)> {
        let mut arrivals: Vec<BTreeMap<UnitResult, ByFace>> =
            vec![BTreeMap::new(); self.nodes.len()];
        let mut results: BTreeMap<UnitResult, f64> = BTreeMap::new();
        arrivals.last_mut().expect("a tree has a root").insert(before.clone(), [0.05; 20]);
        for node in self.nodes.iter().rev() {
            for (so_far, chance) in arrivals.pop().unwrap_or_default() {
                for branch in &node.branches {
                    let chance: ByFace =
                        std::array::from_fn(|face| chance[face] * branch.chance[face]);
                    let mut result = so_far.clone();
                    for event in &branch.events {
                        result.note(unit, event, library);
                    }
                    if let Some((_, status)) =
                        branch.statuses.iter().find(|(other, _)| *other == unit)
                    {
                        result.status.clone_from(status);
                    }
                    match branch.next.filter(|&next| self.nodes[next].reads.includes(unit)) {
                        Some(next) => {
                            let sum = arrivals[next].entry(result).or_insert([0.0; 20]);
                            *sum = std::array::from_fn(|face| sum[face] + chance[face]);
                        }
                        None => *results.entry(result).or_default() += chance.iter().sum::<f64>(),
                    }
                }
            }
        }
        results.into_iter().filter(|&(_, chance)| chance > 0.0).collect()
    }

    /// The event of the first roll that decides what happens to a unit.
    pub fn first_test(&self, unit: UnitId) -> Option<Event> {
        let branches = self.nodes.iter().rev().flat_map(|node| &node.branches);
        branches
            .flat_map(|branch| &branch.events)
            .find(|event| test_of(unit, event).is_some())
            .cloned()
    }
}
