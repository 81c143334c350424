//! Paying for lasting powers as their caster's turn starts.

use bevy::ecs::prelude::*;

use crate::{
    content::Psi,
    grid::Travel,
    rules::{
        UnitId,
        events::event::Ending,
        state::{
            Astral, Carrying, EffectId, EntityIndex, LastingRow, LastingView, PsiPool, Sustained,
            Upkeep,
        },
        steps::{referee::StepInput, table::Step},
    },
};

type Steerable = (&'static Sustained, AnyOf<(&'static mut Carrying, &'static mut Astral)>);

/// As a unit's turn starts, its powers that are due are paid for, oldest first, and then tick.
pub(crate) fn renew_powers(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut access: ParamSet<(Query<LastingRow>, Query<Steerable>)>,
) {
    for (_, (carrying, form)) in access.p1().iter_mut().filter(|(power, _)| power.caster == unit) {
        if let Some(mut carrying) = carrying {
            (carrying.moved, carrying.has_struck) = (Travel::default(), false);
        }
        if let Some(mut form) = form {
            form.moved = false;
        }
    }
    let powers = access.p0();
    let own = || {
        entities
            .lasting
            .iter()
            .filter_map(|&(_, entity)| powers.get(entity).ok())
            .map(LastingView::new)
            .filter(|power| power.sustained.caster == unit)
    };
    let payments = own().filter(LastingView::is_due).map(|power| Step::Upkeep(power.id()));
    let ticks = own()
        .filter(|power| power.is_due() && power.ticking.is_some())
        .map(|power| Step::Tick(power.id()));
    let probes = own().filter(|power| power.sensor.is_some()).map(|power| Step::Probe(power.id()));
    referee.next(payments.chain(ticks).chain(probes));
}

/// Charges a power that is due. One that cannot be paid for ends.
pub(crate) fn pay_upkeep(
    StepInput(effect, referee): StepInput<EffectId>,
    entities: Res<EntityIndex>,
    pools: Query<&PsiPool>,
    powers: Query<(&Sustained, Option<&Upkeep>)>,
) {
    let Some((power, upkeep)) = entities.effect(effect).and_then(|entity| powers.get(entity).ok())
    else {
        return;
    };
    let cost = upkeep.map_or(Psi::ZERO, |upkeep| upkeep.cost);
    referee.next([match pools.get(entities[power.caster]) {
        _ if power.lapsing => Step::End(effect, Ending::Lapsed),
        Ok(pool) if cost <= pool.left => Step::Pay(power.caster, power.power, cost),
        _ => Step::End(effect, Ending::Unpaid),
    }]);
}
