//! A power as it is written, and what it must keep to.

use serde::Deserialize;

use super::{
    AreaSpec, Called, Condition, DamageKind, Effect, Effects, Faults, Focus, Gift, Library, Mode,
    Period, Place, Power, Psi, Reaction, Scaled, Talent, Targeting, Time, Weight,
};
use crate::grid::Length;

/// Each of its `modes` is written the same way, and replaces some of its fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WrittenPower {
    /// Another power to start from.
    like: Option<String>,
    /// Makes all its damage of this kind.
    element: Option<DamageKind>,
    name: Option<String>,
    text: Option<String>,
    talent: Option<Talent>,
    general: bool,
    raw: Option<bool>,
    rare: Option<bool>,
    gifts: Option<Vec<Gift>>,
    focus: Option<Focus>,
    cost: Option<Scaled<Psi>>,
    per: Option<Period>,
    time: Option<Time>,
    range: Option<Scaled<Length>>,
    sight: Option<bool>,
    keeps_range: Option<bool>,
    weight: Option<Scaled<Weight>>,
    target: Option<Targeting>,
    area: Option<AreaSpec>,
    called: Option<Called>,
    reaction: Option<Reaction>,
    effects: Option<Effects>,
    modes: Vec<WrittenPower>,
}

impl WrittenPower {
    pub fn check(&self, id: &str, library: &Library, place: &Place, faults: &mut Faults) -> Power {
        let like = self
            .like
            .as_ref()
            .and_then(|like| library.find_or_fault(like, place.field("like"), faults));
        let like = like.map(|like| library.power(like));
        let talent = self.talent.or(like.and_then(|like| like.talent)).filter(|_| !self.general);
        if talent.is_none() && !self.general && self.like.is_none() {
            faults.add(place.clone(), "`talent` is missing");
        }
        let mut power = Power {
            id: id.into(),
            name: self
                .name
                .clone()
                .or(like.filter(|like| like.id == id).map(|like| like.name.clone()))
                .unwrap_or_else(|| id.into()),
            text: self.text.clone().or(like.map(|like| like.text.clone())).unwrap_or_default(),
            talent,
            raw: self.raw.or(like.map(|like| like.raw)).unwrap_or(false),
            rare: self.rare.or(like.map(|like| like.rare)).unwrap_or(false),
            gifts: self.gifts.clone().or(like.map(|like| like.gifts.clone())).unwrap_or_default(),
            modes: self.modes(like, place, faults),
        };
        if let Some(element) = self.element {
            power.gifts.iter_mut().for_each(|gift| gift.set_element(element));
            power
                .modes
                .iter_mut()
                .for_each(|mode| mode.effects = Effect::in_element(&mode.effects, element));
        }
        power
    }

    fn modes(&self, like: Option<&Power>, place: &Place, faults: &mut Faults) -> Vec<Mode> {
        let inherited = like.map_or(&[][..], |like| &like.modes);
        if self.modes.is_empty() && self.like.is_some() {
            return inherited
                .iter()
                .map(|mode| checked(self.laid_over(mode.clone()), place, faults))
                .collect();
        }
        if self.modes.is_empty() {
            let passive = self.gifts.is_some() && self.effects.is_none();
            return Vec::from_iter((!passive).then(|| self.mode(self, None, place, faults)));
        }
        let mut modes: Vec<Mode> = Vec::new();
        for (index, written) in self.modes.iter().enumerate() {
            let place = place.field("modes").index(index);
            let name = written.name.clone().unwrap_or_default();
            if name.is_empty() || modes.iter().any(|mode| mode.name.eq_ignore_ascii_case(&name)) {
                faults.add(place.clone(), "each mode needs a `name` of its own");
            }
            if written.has_power_fields() {
                faults.add(
                    place.clone(),
                    "a mode changes only how the power is used, not what it is or who has it",
                );
            }
            modes.push(Mode { name, ..self.mode(written, inherited.first(), &place, faults) });
        }
        modes
    }

    fn has_power_fields(&self) -> bool {
        let whole = self.talent.is_some()
            || self.general
            || self.raw.or(self.rare).is_some()
            || self.gifts.is_some();
        whole || self.like.is_some() || self.element.is_some() || !self.modes.is_empty()
    }

    /// The mode that these fields give, with `own` over them.
    fn mode(
        &self,
        own: &Self,
        inherited: Option<&Mode>,
        place: &Place,
        faults: &mut Faults,
    ) -> Mode {
        let given = [
            ("focus", own.focus.or(self.focus).is_some()),
            ("cost", own.cost.is_some() || self.cost.is_some()),
            ("target", own.target.or(self.target).is_some()),
        ];
        for (field, _) in given.into_iter().filter(|&(_, given)| !given && inherited.is_none()) {
            faults.add(place.clone(), format!("`{field}` is missing"));
        }
        let blank = || Mode::mundane(None, Targeting::Caster, Effects::default());
        checked(
            own.laid_over(self.laid_over(inherited.cloned().unwrap_or_else(blank)))
                .timed(own.time.or(self.time)),
            place,
            faults,
        )
    }

    /// The use of an item, which has no focus or cost.
    pub fn item_use(&self, place: &Place, faults: &mut Faults) -> Mode {
        let mode = checked(
            self.laid_over(Mode::mundane(None, Targeting::Caster, Effects::default())),
            place,
            faults,
        );
        if self.has_power_fields()
            || self.focus.is_some()
            || self.cost.is_some()
            || mode.reaction.is_some()
            || mode.has(|effect| effect.lasts() || effect.is_global())
        {
            faults.add(place.clone(), "an item's use has no talent, focus or cost, and only acts at once on those that it catches");
        }
        mode
    }

    fn laid_over(&self, mode: Mode) -> Mode {
        let over = self.clone();
        let retimed = over.focus.is_some() || over.target.is_some();
        let mode = Mode {
            name: mode.name,
            focus: over.focus.unwrap_or(mode.focus),
            cost: over.cost.unwrap_or(mode.cost),
            per: over.per.unwrap_or(mode.per),
            time: over.time.unwrap_or(mode.time),
            range: over.range.or(mode.range),
            sight: over.sight.unwrap_or(mode.sight),
            keeps_range: over.keeps_range.unwrap_or(mode.keeps_range),
            weight: over.weight.or(mode.weight),
            target: over.target.unwrap_or(mode.target),
            area: over.area.or(mode.area),
            called: over.called.or(mode.called),
            reaction: over.reaction.or(mode.reaction),
            effects: over.effects.unwrap_or(mode.effects),
        };
        if retimed && self.like.is_some() { mode.timed(over.time) } else { mode }
    }
}

impl Mode {
    /// With the time that is written, or else the usual one for its focus and target.
    fn timed(self, written: Option<Time>) -> Self {
        let usual = match (self.focus, self.target, &self.area) {
            (Focus::C0, ..) => Time::Free,
            (Focus::C1, Targeting::Caster | Targeting::Landing, None) => Time::Minor,
            _ => Time::Action,
        };
        Self { time: written.unwrap_or(usual), ..self }
    }
}

/// The targets that an effect makes sense with, where it is particular.
fn suits(effect: &Effect, target: Targeting) -> bool {
    use Targeting::*;
    match effect {
        Effect::Teleport => target.is_landing(),
        Effect::Ferry { .. } => target.is_landing() || target == Caster,
        Effect::Send | Effect::Project => target == Cell,
        Effect::Work | Effect::Unmake | Effect::Carry { .. } => target == Object,
        Effect::Store | Effect::Fetch | Effect::Scan { .. } => target == Caster,
        Effect::Sense { .. } => matches!(target, Caster | Creature),
        Effect::Hurl | Effect::Primary(_) | Effect::Suggest(_) => target == Creature,
        Effect::Maim { .. } | Effect::Release => false,
        _ => true,
    }
}

fn checked(mode: Mode, place: &Place, faults: &mut Faults) -> Mode {
    let all = Effect::flatten(&mode.effects);
    let later: Vec<&Effect> =
        all.iter().flat_map(|effect| effect.later()).flat_map(Effect::flatten).collect();
    let count = |effects: &[&Effect], test: &dyn Fn(&Effect) -> bool| {
        effects.iter().filter(|effect| test(effect)).count()
    };
    let top: Vec<&Effect> = mode.effects.iter().collect();
    let whole = |effect: &Effect| effect.is_global() || matches!(effect, Effect::Primary(_));
    let bad_condition = |effect: &Effect| match effect {
        Effect::Inflict { condition, .. } => !condition.can_be_inflicted(),
        Effect::Attach { conditions, .. } => {
            conditions.iter().any(|&own| !own.can_be_inflicted() && own != Condition::Dominated)
        }
        _ => false,
    };
    let unrepeatable = |effect: &Effect| {
        effect.lasts()
            || whole(effect)
            || matches!(
                effect,
                Effect::Attack { .. } | Effect::Push(_) | Effect::Teleport | Effect::Suggest(_)
            )
    };
    let spreads = |area: &AreaSpec| matches!(area, AreaSpec::Burst(_) | AreaSpec::Dome(_));
    let on_self = matches!(mode.target, Targeting::Caster | Targeting::Landing);
    let served =
        |target: Targeting, test: fn(&Effect) -> bool| mode.target != target || mode.has(test);
    let rules = [
        (all.is_empty(), "a power needs at least one effect"),
        (
            count(&all, &Effect::lasts) > 1,
            "a power can have one effect that is sustained, and no more",
        ),
        (
            mode.lasting().is_none() && mode.per != Period::Use,
            "a cost by the round or minute needs an effect that is sustained, such as Attach or Zone",
        ),
        (
            mode.has(|effect| matches!(effect, Effect::Zone { .. })) && mode.area.is_none(),
            "a Zone needs an `area`",
        ),
        (
            count(&all, &whole) > count(&top, &whole),
            "an effect on the whole use, such as a Zone, cannot depend on a roll",
        ),
        (mode.target == Targeting::Point && mode.area.is_none(), "`target: Point` needs an `area`"),
        (
            mode.target != Targeting::Point
                && mode.area.as_ref().is_some_and(|area| !spreads(area)),
            "a Cone, Line or Wall needs `target: Point`",
        ),
        (
            mode.area.is_some()
                && !matches!(
                    mode.target,
                    Targeting::Point | Targeting::Caster | Targeting::Creature
                ),
            "only `target: Point`, `Caster` or `Creature` takes an `area`",
        ),
        (
            all.iter().any(|effect| !suits(effect, mode.target)),
            "one of its effects does not go with its `target`, or belongs in a `tick`",
        ),
        (
            !(served(Targeting::Landing, moves_caster)
                && served(Targeting::Remembered, moves_caster)
                && served(Targeting::Cell, Effect::is_global)
                && served(Targeting::Object, Effect::is_global)),
            "none of its effects makes use of its `target`",
        ),
        (
            mode.reaction.is_some() && (!on_self || mode.is_attack()),
            "a reaction targets Caster or Landing, and is no attack",
        ),
        (
            count(&later, &unrepeatable) > 0,
            "`tick`, `contact` and `after` cannot attack, move anything or start another lasting effect",
        ),
        (
            count(&all, &bad_condition) + count(&later, &bad_condition) > 0,
            "one of its conditions follows from HP or from another effect, and cannot be inflicted",
        ),
    ];
    for (_, cause) in rules.into_iter().filter(|&(broken, _)| broken) {
        faults.add(place.clone(), cause);
    }
    mode
}

fn moves_caster(effect: &Effect) -> bool {
    matches!(effect, Effect::Teleport | Effect::Ferry { .. })
}
