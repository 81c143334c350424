//! A power as it is written.

use serde::Deserialize;

use super::checks::checked;
use crate::{
    content::{
        AreaSpec, Called, DamageKind, Discipline, Effect, Effects, Faults, Focus, Gift, Library,
        Manifest, Mode, Period, Place, Power, Psi, Reaction, Rounds, Scaled, Talent, Targeting,
        Time, Weight,
    },
    grid::Length,
};

/// Each of its `modes` is written the same way, and replaces some of its fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WrittenPower {
    /// Another power to start from.
    pub like: Option<String>,
    /// Makes all its damage of this kind.
    element: Option<DamageKind>,
    name: Option<String>,
    text: Option<String>,
    talent: Option<Talent>,
    discipline: Option<Discipline>,
    praxis: Option<bool>,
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
    links: Option<bool>,
    weight: Option<Scaled<Weight>>,
    target: Option<Targeting>,
    area: Option<AreaSpec>,
    called: Option<Called>,
    reaction: Option<Reaction>,
    increments: Option<bool>,
    concentration: Option<bool>,
    duration: Option<Rounds>,
    subtle: Option<bool>,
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
        let named = usize::from(self.talent.is_some())
            + usize::from(self.discipline.is_some())
            + usize::from(self.general);
        match named {
            0 if self.like.is_none() => {
                faults.add(place.clone(), "`talent` or `discipline` is missing")
            }
            0 | 1 => {}
            _ => faults.add(
                place.clone(),
                "a power has one of `talent`, `discipline` and `general`, and no more",
            ),
        }
        let inherited = like.filter(|_| named == 0);
        let talent = self.talent.or(inherited.and_then(|like| like.talent));
        let discipline = self.discipline.or(inherited.and_then(|like| like.discipline));
        if like.is_some_and(|like| like.discipline.is_some() != discipline.is_some()) {
            faults.add(place.field("like"), "a power can only be like one of its own tradition");
        }
        let praxis = self.praxis.or(like.map(|like| like.praxis)).unwrap_or(false);
        // Every mode takes these two from the power.
        let whole = Self {
            discipline,
            praxis: Some(praxis).filter(|&praxis| praxis || discipline.is_some()),
            ..self.clone()
        };
        let mut power = Power {
            id: id.into(),
            name: self
                .name
                .clone()
                .or(like.filter(|like| like.id == id).map(|like| like.name.clone()))
                .unwrap_or_else(|| id.into()),
            text: self.text.clone().or(like.map(|like| like.text.clone())).unwrap_or_default(),
            talent,
            discipline,
            praxis,
            raw: self.raw.or(like.map(|like| like.raw)).unwrap_or(false),
            rare: self.rare.or(like.map(|like| like.rare)).unwrap_or(false),
            gifts: self.gifts.clone().or(like.map(|like| like.gifts.clone())).unwrap_or_default(),
            modes: whole.modes(like, place, faults),
        };
        if let Some(element) = self.element {
            for gift in &mut power.gifts {
                gift.set_element(element);
            }
            for mode in &mut power.modes {
                mode.effects = Effect::in_element(&mode.effects, element);
            }
        }
        power
    }

    fn modes(&self, like: Option<&Power>, place: &Place, faults: &mut Faults) -> Vec<Mode> {
        let inherited = like.map_or(&[][..], |like| &like.modes);
        if self.modes.is_empty() && self.like.is_some() {
            return inherited
                .iter()
                .map(|mode| {
                    checked(
                        self.manifested(self, self.laid_over(mode.clone()), place, faults),
                        place,
                        faults,
                    )
                })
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
            if name.is_empty() || modes.iter().any(|mode| mode.is_called(&name)) {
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
            || self.discipline.is_some()
            || self.general
            || self.raw.or(self.rare).or(self.praxis).is_some()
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
            ("focus", own.focus.or(self.focus).is_some() || self.discipline.is_some()),
            ("cost", own.cost.is_some() || self.cost.is_some() || self.praxis == Some(true)),
            ("target", own.target.or(self.target).is_some()),
        ];
        for (field, _) in given.into_iter().filter(|&(_, given)| !given && inherited.is_none()) {
            faults.add(place.clone(), format!("`{field}` is missing"));
        }
        let blank = || Mode::mundane(None, Targeting::Caster, Effects::default());
        let mode = own.laid_over(self.laid_over(inherited.cloned().unwrap_or_else(blank)));
        let mode = self.manifested(own, mode, place, faults);
        let is_retimed = inherited.is_none() || own.retimes() || self.retimes();
        checked(if is_retimed { mode.timed(own.time.or(self.time)) } else { mode }, place, faults)
    }

    /// `mode`, with the terms of a discipline's power if this is one.
    fn manifested(&self, own: &Self, mode: Mode, place: &Place, faults: &mut Faults) -> Mode {
        let (increments, concentration) =
            (own.increments.or(self.increments), own.concentration.or(self.concentration));
        let (subtle, duration) = (own.subtle.or(self.subtle), own.duration.or(self.duration));
        if self.discipline.is_none()
            && (increments.or(concentration).or(subtle).or(self.praxis).is_some()
                || duration.is_some())
        {
            faults.add(place.clone(), "`praxis`, `increments`, `concentration`, `duration` and `subtle` are for a power with a `discipline`");
        }
        let had = |flag: fn(Manifest) -> bool| mode.manifest.is_some_and(flag);
        let manifest = self.discipline.map(|discipline| Manifest {
            discipline,
            praxis: self.praxis == Some(true),
            increments: increments.unwrap_or(had(|old| old.increments)),
            concentration: concentration.unwrap_or(had(|old| old.concentration)),
            duration: duration.or(mode.manifest.and_then(|old| old.duration)),
            subtle: subtle.unwrap_or(had(|old| old.subtle)),
        });
        Mode { manifest, effects: Effect::in_discipline(&mode.effects, self.discipline), ..mode }
    }

    /// The use of an item, which has no focus or cost.
    pub fn item_use(&self, place: &Place, faults: &mut Faults) -> Mode {
        let mode = self.laid_over(Mode::mundane(None, Targeting::Caster, Effects::default()));
        let mode = checked(self.manifested(self, mode, place, faults), place, faults);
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

    /// Whether it gives what the usual time depends on, so that an inherited time no longer holds.
    fn retimes(&self) -> bool {
        self.focus.is_some() || self.target.is_some()
    }

    fn laid_over(&self, mode: Mode) -> Mode {
        let over = self.clone();
        let mode = Mode {
            name: mode.name,
            focus: over.focus.unwrap_or(mode.focus),
            cost: over.cost.unwrap_or(mode.cost),
            per: over.per.unwrap_or(mode.per),
            time: over.time.unwrap_or(mode.time),
            range: over.range.or(mode.range),
            sight: over.sight.unwrap_or(mode.sight),
            keeps_range: over.keeps_range.unwrap_or(mode.keeps_range),
            links: over.links.unwrap_or(mode.links),
            weight: over.weight.or(mode.weight),
            target: over.target.unwrap_or(mode.target),
            area: over.area.or(mode.area),
            called: over.called.or(mode.called),
            reaction: over.reaction.or(mode.reaction),
            manifest: mode.manifest,
            effects: over.effects.unwrap_or(mode.effects),
        };
        if self.retimes() && self.like.is_some() { mode.timed(over.time) } else { mode }
    }
}

impl Mode {
    /// With the time that is written, or else the usual one for its focus and target.
    fn timed(self, written: Option<Time>) -> Self {
        let usual = match (self.focus, self.target, &self.area) {
            _ if self.manifest.is_some() => Time::Action,
            (Focus::C0, ..) => Time::Free,
            (Focus::C1, Targeting::Caster | Targeting::Landing, None) => Time::Minor,
            _ => Time::Action,
        };
        Self { time: written.unwrap_or(usual), ..self }
    }
}
