//! Small line drawings, for powers and conditions. A power's is chosen by what it does.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

use crate::{
    content::{
        AreaSpec, Attribute, Condition, DamageKind, Effect, Gift, Mode, Score, Stat, Targeting,
        Time,
    },
    rules::Means,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Sights,
    Blade,
    Fist,
    Bolt,
    Burst,
    Cone,
    Wall,
    Dome,
    Hop,
    Leap,
    Grip,
    Mind,
    Plate,
    Surge,
    Spike,
    Star,
    ShutEye,
    Drop,
    Cross,
    Eye,
    Wings,
    Parcel,
    Flag,
    Lever,
    Lock,
    Flame,
    Link,
}

impl Glyph {
    pub fn of_mode(means: Means, mode: &Mode) -> Self {
        let psychic =
            |effect: &Effect| matches!(effect, Effect::Damage { kind: DamageKind::Psychic, .. });
        match (means, &mode.area, mode.lasting()) {
            (Means::Fists, ..) => Self::Fist,
            (Means::Weapon, ..) if mode.range.is_some() => Self::Sights,
            (Means::Weapon, ..) => Self::Blade,
            _ if Effect::find_ever(&mode.effects, &|effect| {
                matches!(effect, Effect::Heal(_) | Effect::Cleanse(_))
            })
            .is_some() =>
            {
                Self::Cross
            }
            _ if mode.time == Time::Reaction => Self::Eye,
            (.., Some(Effect::Attach { decoys: Some(_), .. })) => Self::Link,
            (.., Some(Effect::Attach { gifts, .. })) if gifts.contains(&Gift::Invisible) => {
                Self::ShutEye
            }
            _ if mode.has(|effect| matches!(effect, Effect::Cure(_))) => Self::Cross,
            _ if mode.has(|effect| matches!(effect, Effect::Swap)) => Self::Hop,
            _ if mode.has(|effect| matches!(effect, Effect::Siphon(_) | Effect::Feed(_))) => {
                Self::Drop
            }
            (.., Some(Effect::Sense { link: 1.., .. })) => Self::Link,
            (.., Some(Effect::Sense { .. } | Effect::Project)) => Self::Eye,
            (.., Some(Effect::Carry { .. })) => Self::Grip,
            (.., Some(Effect::Channel)) => Self::Lock,
            (.., Some(Effect::Attach { fades: true, .. })) => Self::Flame,
            (.., Some(Effect::Attach { gifts, .. }))
                if gifts.iter().any(|gift| matches!(gift, Gift::Fly(_) | Gift::Hover(_))) =>
            {
                Self::Wings
            }
            (.., Some(Effect::Attach { gifts, modifiers, .. }))
                if !gifts.is_empty() && modifiers.0.is_empty() =>
            {
                Self::Plate
            }
            _ if mode.has(|effect| matches!(effect, Effect::Scan { .. })) => Self::Eye,
            _ if mode.has(|effect| matches!(effect, Effect::Share { .. })) => Self::Link,
            _ if mode
                .has(|effect| matches!(effect, Effect::Send | Effect::Store | Effect::Fetch)) =>
            {
                Self::Parcel
            }
            _ if mode.has(
                |effect| matches!(effect, Effect::Contest { against, .. } if against.psi_def),
            ) =>
            {
                Self::Mind
            }
            (_, Some(AreaSpec::Burst(_)), _) => Self::Burst,
            (_, Some(AreaSpec::Cone(_)), _) => Self::Cone,
            (_, Some(AreaSpec::Wall(_)), _) => Self::Wall,
            (_, Some(AreaSpec::Dome(_)), _) => Self::Dome,
            _ if mode.target == Targeting::Landing && mode.time == Time::Minor => Self::Hop,
            _ if mode.target.is_landing() => Self::Leap,
            (.., Some(Effect::Attach { modifiers, .. })) => match modifiers.0.first() {
                Some((Attribute::Armor | Attribute::PsiDef | Attribute::Toughness, _)) => {
                    Self::Plate
                }
                Some((Attribute::Stat(Stat::Str), _)) => Self::Surge,
                Some(_) => Self::Spike,
                None => Self::Grip,
            },
            _ if Effect::find(&mode.effects, &psychic).is_some() => Self::Mind,
            (_, Some(AreaSpec::Line(_)), _) => Self::Spike,
            _ if mode.first_damage(Score::LOWEST).is_none() => Self::Star,
            _ => Self::Bolt,
        }
    }

    pub fn of_condition(condition: Condition) -> Self {
        match condition {
            Condition::Stunned => Self::Star,
            Condition::Held | Condition::Carried => Self::Grip,
            Condition::Burning => Self::Flame,
            Condition::Airborne => Self::Wings,
            Condition::Dominated | Condition::Suggested => Self::Link,
            Condition::Frightened => Self::Eye,
            Condition::Blinded => Self::ShutEye,
            Condition::Staggered => Self::Spike,
            Condition::Bleeding | Condition::Poisoned => Self::Drop,
            Condition::Distracted | Condition::Confused => Self::Mind,
            _ => Self::Cross,
        }
    }

    /// Its strokes, in a square from -1 to 1.
    fn strokes(self) -> Vec<Vec<Vec2>> {
        let line =
            |points: &[(f32, f32)]| points.iter().map(|&(x, y)| vec2(x, y)).collect::<Vec<_>>();
        let arc = |x: f32, y: f32, radius: f32, from: f32, to: f32| {
            (0..=16_u8)
                .map(|step| {
                    vec2(x, y) + Vec2::angled(from + (to - from) * f32::from(step) / 16.0) * radius
                })
                .collect::<Vec<_>>()
        };
        let ring = |x: f32, y: f32, radius: f32| arc(x, y, radius, 0.0, TAU);
        let rays = |count: u8, inner: f32| {
            (0..count)
                .map(move |ray| Vec2::angled(TAU * f32::from(ray) / f32::from(count)))
                .map(move |way| vec![way * inner, way])
        };
        match self {
            Self::Sights => rays(4, 0.35).chain([ring(0.0, 0.0, 0.7)]).collect(),
            Self::Blade => {
                vec![line(&[(-0.9, 0.9), (0.9, -0.9)]), line(&[(-0.8, 0.1), (-0.1, 0.8)])]
            }
            Self::Fist => vec![
                line(&[
                    (-0.7, -0.6),
                    (0.7, -0.6),
                    (0.7, 0.3),
                    (0.3, 0.8),
                    (-0.4, 0.8),
                    (-0.7, 0.3),
                    (-0.7, -0.6),
                ]),
                line(&[(-0.23, -0.6), (-0.23, 0.0)]),
                line(&[(0.23, -0.6), (0.23, 0.0)]),
            ],
            Self::Bolt => vec![
                ring(0.45, -0.45, 0.42),
                line(&[(-0.9, 0.9), (0.0, 0.0)]),
                line(&[(-0.8, 0.2), (-0.15, -0.45)]),
                line(&[(-0.2, 0.8), (0.45, 0.15)]),
            ],
            Self::Burst => rays(8, 0.55).chain([ring(0.0, 0.0, 0.22)]).collect(),
            Self::Cone => vec![
                line(&[(0.4, -0.9), (-0.9, 0.0), (0.4, 0.9)]),
                arc(-0.9, 0.0, 1.6, -0.6, 0.6),
                arc(-0.9, 0.0, 1.0, -0.6, 0.6),
            ],
            Self::Wall => vec![line(&[
                (-0.9, 0.8),
                (-0.9, -0.1),
                (-0.6, -0.7),
                (-0.3, 0.0),
                (0.0, -0.95),
                (0.3, 0.0),
                (0.6, -0.7),
                (0.9, -0.1),
                (0.9, 0.8),
                (-0.9, 0.8),
            ])],
            Self::Dome => vec![
                arc(0.0, 0.5, 1.0, PI, TAU),
                line(&[(-1.0, 0.5), (1.0, 0.5)]),
                ring(0.0, 0.15, 0.15),
            ],
            Self::Hop => vec![
                ring(-0.6, 0.5, 0.2),
                ring(0.5, -0.4, 0.45),
                line(&[(-0.25, 0.2), (-0.05, 0.05)]),
            ],
            Self::Leap => vec![
                arc(0.0, 0.5, 0.85, PI, TAU),
                line(&[(0.45, 0.2), (0.85, 0.65), (1.05, 0.1)]),
                ring(-0.85, 0.7, 0.15),
            ],
            Self::Grip => vec![
                arc(0.0, 0.0, 0.9, -0.9, 0.9),
                arc(0.0, 0.0, 0.9, PI - 0.9, PI + 0.9),
                ring(0.0, 0.0, 0.3),
            ],
            Self::Mind => vec![
                (0..=36_u8)
                    .map(|step| Vec2::angled(f32::from(step) * 0.35) * f32::from(step) / 37.0)
                    .collect(),
            ],
            Self::Plate => vec![line(&[
                (0.0, -0.9),
                (0.8, -0.6),
                (0.7, 0.3),
                (0.0, 0.95),
                (-0.7, 0.3),
                (-0.8, -0.6),
                (0.0, -0.9),
            ])],
            Self::Surge => vec![
                line(&[(-0.8, 0.0), (0.0, -0.8), (0.8, 0.0)]),
                line(&[(-0.8, 0.8), (0.0, 0.0), (0.8, 0.8)]),
            ],
            Self::Spike => vec![line(&[
                (-1.0, 0.2),
                (-0.5, 0.2),
                (-0.2, -0.9),
                (0.2, 0.9),
                (0.5, 0.2),
                (1.0, 0.2),
            ])],
            Self::Eye => vec![
                arc(0.0, 0.6, 1.15, -2.6, -0.55),
                arc(0.0, -0.6, 1.15, 0.55, 2.6),
                ring(0.0, 0.0, 0.22),
            ],
            Self::Wings => vec![
                line(&[(-1.0, -0.6), (-0.5, 0.1), (0.0, 0.4), (0.5, 0.1), (1.0, -0.6)]),
                line(&[(-0.6, -0.6), (0.0, 0.0), (0.6, -0.6)]),
                line(&[(-0.5, 0.9), (0.5, 0.9)]),
            ],
            Self::Parcel => vec![
                line(&[(-0.8, -0.5), (0.8, -0.5), (0.8, 0.8), (-0.8, 0.8), (-0.8, -0.5)]),
                arc(0.0, -0.5, 0.4, PI, TAU),
            ],
            Self::Flag => vec![line(&[(-0.6, 1.0), (-0.6, -1.0), (0.8, -0.5), (-0.6, 0.0)])],
            Self::Lever => vec![
                line(&[(-0.8, 0.8), (0.8, 0.8)]),
                line(&[(0.0, 0.8), (0.45, -0.4)]),
                ring(0.55, -0.65, 0.27),
            ],
            Self::Lock => vec![
                line(&[(-0.7, -0.1), (0.7, -0.1), (0.7, 0.9), (-0.7, 0.9), (-0.7, -0.1)]),
                arc(0.0, -0.25, 0.55, PI - 0.3, TAU + 0.3),
            ],
            Self::Flame => vec![
                [
                    line(&[(0.1, -1.0), (0.25, -0.3), (0.55, -0.5)]),
                    arc(0.0, 0.3, 0.65, -0.3, PI + 0.5),
                    line(&[(0.1, -1.0)]),
                ]
                .concat(),
            ],
            Self::Link => vec![ring(-0.4, 0.0, 0.55), ring(0.4, 0.0, 0.55)],
            Self::Star => rays(6, 0.0).collect(),
            Self::ShutEye => vec![ring(0.0, 0.0, 0.75), line(&[(-0.9, 0.9), (0.9, -0.9)])],
            Self::Drop => vec![
                [vec![vec2(0.0, -1.0)], arc(0.0, 0.3, 0.6, -0.5, PI + 0.5), vec![vec2(0.0, -1.0)]]
                    .concat(),
            ],
            Self::Cross => vec![line(&[(-0.8, 0.0), (0.8, 0.0)]), line(&[(0.0, -0.8), (0.0, 0.8)])],
        }
    }

    pub fn paint(self, painter: &Painter, middle: Pos2, radius: f32, colour: Color32) {
        let stroke = Stroke::new((radius * 0.17).clamp(1.2, 2.4), colour);
        for points in self.strokes() {
            painter.line(points.into_iter().map(|point| middle + point * radius).collect(), stroke);
        }
    }
}
