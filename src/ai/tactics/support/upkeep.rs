//! Looking after what is sustained: steering it, and letting go of what no longer pays.

use crate::{
    ai::{
        estimate::{harm, help, objectives, outlook, placing, uses},
        forecast::Worth,
        movement::goals::{self, Approach},
        situation::Situation,
    },
    content::{Effect, Focus, Mode, Psi},
    rules::{Command, KeptBy, LastingView, Target, UnitOrThing, View},
};

pub(crate) fn steer(ai: &Situation) -> Option<Command> {
    let view = ai.view;
    view.sustained_by(ai.me.id).find_map(|lasting| {
        let to = |cell| ai.legal(Command::Steer(lasting.id(), Target::from(cell)));
        match (lasting.carrying.map(|carrying| carrying.load), lasting.astral) {
            (Some(UnitOrThing::Unit(unit)), _) => {
                let at = view.unit(unit).at.filter(|_| view.unit(unit).opposes(ai.me))?;
                if view.map.is_pit(at) {
                    Some(Command::Drop(lasting.id()))
                } else {
                    goals::pits_near(ai, at).into_iter().find_map(to)
                }
            }
            (Some(UnitOrThing::Thing(thing)), _) => {
                objectives::is_prize(ai, thing).then(|| to(ai.here))?
            }
            (_, Some(form)) if !form.moved => goals::scouting_cells(ai).into_iter().find_map(to),
            _ => None,
        }
    })
}

/// What another round of a sustained power is worth, before its upkeep.
pub(super) fn keeping_worth(ai: &Situation, lasting: &LastingView) -> Worth {
    let (view, own) = (ai.view, lasting.sustained);
    let (mut stripped, mut worth) = (Vec::new(), 0);
    for subject in lasting.subjects().map(|subject| view.unit(subject)) {
        let held =
            lasting.attached.map_or(0, |attached| harm::of_attachment(ai, subject, attached, true));
        worth += ai.signed(
            subject,
            held + lasting.ticking.map_or(0, |ticking| {
                harm::of_effects(ai, ai.me, &ticking.effects, own.rank, subject)
            }),
        );
        let Some(attached) = lasting.attached else { continue };
        let mut traits = subject.traits.clone();
        for &(attribute, amount) in attached.modifiers.iter() {
            traits.boost(own.power, attribute, -amount);
        }
        traits.gifts.retain(|(power, ..)| *power != own.power);
        traits.temp_hp -= attached.temp_hp;
        if subject.height > 0 && !traits.can_float() {
            worth += staying_aloft_worth(
                ai,
                subject.at.is_some_and(|at| view.map.is_pit(at)),
                subject.id == ai.me.id && !subject.is_adrift(),
            );
        }
        stripped.push((subject.id, traits));
    }
    let inside = view.units.iter().filter(|unit| {
        (lasting.ticking.is_some() || lasting.delayed.is_some())
            && unit.stands_at().is_some_and(|at| lasting.covers(at))
    });
    worth += inside.map(|unit| ai.signed(unit, harm::of_zone(ai, lasting, unit))).sum::<Worth>();
    worth += lasting
        .area
        .filter(|_| lasting.concealment.is_some())
        .map_or(0, |area| placing::shots_stopped(ai, area.cells()));
    worth += lasting.sensor.map_or(0, |sensor| {
        help::sense_worth(ai, sensor.what, sensor.link.into(), sensor.range, sensor.only)
    });
    worth += lasting.carrying.map_or(0, |carrying| {
        if matches!(carrying.load, UnitOrThing::Thing(thing) if view.thing(thing).velocity.is_some()) {
            1000
        } else {
            0
        }
    });
    let others = || {
        view.sustained_by(ai.me.id)
            .filter(|other| other.id() != own.id)
            .map(|other| other.sustained.focus)
    };
    let mut without: View = view.clone();
    for (unit, traits) in &stripped {
        let bearer = &mut without.units[unit.0];
        (bearer.traits, bearer.height) =
            (traits, if traits.can_float() { bearer.height } else { 0 });
    }
    let concentration = &mut without.units[ai.me.id.0].concentration;
    concentration.slots -= own.focus.slots();
    concentration.deepest = others().max().unwrap_or_default();
    concentration.binding = concentration.deepest;
    // A hold that is already won is surer than the blow that it rules out.
    let sureness = if view.mode_of(lasting).is_hostile() { 2 } else { 1 };
    // A hold that costs nothing would never end by itself.
    if view.turn.round > 30
        && lasting.upkeep.is_none_or(|upkeep| upkeep.cost == Psi::ZERO)
        && lasting.ticking.is_none()
        && own.focus >= Focus::C2
    {
        worth = 0;
    }
    worth - outlook::gain(ai, &without, &lasting.subjects().collect::<Vec<_>>()) / sureness
}

/// Being over a pit, or on a flight that cannot be walked.
fn staying_aloft_worth(ai: &Situation, over_pit: bool, can_travel: bool) -> Worth {
    let stranded = || Approach::new(ai, goals::approach(ai).goal, false).way.is_none();
    if over_pit || (can_travel && stranded()) { 5000 } else { 0 }
}

pub(crate) fn drop_idle_power(ai: &Situation) -> Option<Command> {
    let budget = &ai.view.turn.budget;
    let fresh = !budget.action_spent && !budget.minor_spent && !budget.has_moved();
    let idle = ai
        .view
        .sustained_by(ai.me.id)
        .filter(|lasting| {
            // A sense that was started to find the enemy may be in the way once it has.
            let is_in_the_way = lasting.sensor.is_some()
                && !budget.action_spent
                && ai.me.concentration.slots == Focus::SLOTS
                && budget.minor_spent;
            ((fresh && lasting.sustained.age > 0) || is_in_the_way)
                && lasting.sustained.kept_by == KeptBy::Focus
        })
        .find(|lasting| {
            let upkeep = lasting
                .upkeep
                .map_or(0, |upkeep| ai.price(upkeep.cost) / i64::from(upkeep.every_rounds));
            // What is paid for and takes no focus may as well run its minute.
            let costs_nothing = lasting.sustained.focus == Focus::C0 && !lasting.is_due();
            let will_be_needed = lasting.is_on(ai.me.id)
                && lasting.sustained.focus <= Focus::C1
                && ai.enemies.is_empty()
                && ai.is_in_contact();
            // Half the upkeep, so that a power at the margin is not dropped and started by turns.
            !costs_nothing && !will_be_needed && keeping_worth(ai, lasting) <= upkeep / 2
        });
    idle.map(|lasting| Command::Drop(lasting.id()))
}

/// A wall or a barrier has done its work by its caster's next turn, so it is not paid for again.
/// Nor is a power whose upkeep takes the whole turn, since dropping it then would be too late.
pub(crate) fn lapse_idle_power(ai: &Situation) -> Option<Command> {
    let done = ai.view.sustained_by(ai.me.id).find(|lasting| {
        let mode = ai.view.mode_of(lasting);
        let worked = mode.lasting() == Some(&Effect::Channel);
        (worked
            || uses::is_better_begun_afresh(mode)
            || (lasting.area.is_some() && lasting.ticking.is_none()))
            && !lasting.sustained.lapsing
            && lasting.sustained.kept_by == KeptBy::Focus
    });
    done.map(|lasting| Command::Lapse { effect: lasting.id(), lapsing: true })
}

/// What a use would cost by ending what this unit concentrates on: about two rounds of that.
pub(crate) fn forgone(ai: &Situation, mode: &Mode) -> Worth {
    if !(mode.needs_concentration() && ai.me.concentrates()) {
        return 0;
    }
    let held =
        ai.view.sustained_by(ai.me.id).filter(|own| own.sustained.kept_by == KeptBy::Concentration);
    let rounds_left = |own: &LastingView| {
        own.sustained.duration.map_or(2, |rounds| rounds.saturating_sub(own.sustained.age).min(2))
    };
    // A little more, so that it does not go to and fro between two that are as good.
    held.map(|own| keeping_worth(ai, own).max(0) * i64::from(rounds_left(own)) + 100).sum()
}
