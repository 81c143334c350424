//! The particles and light of each element: as it flies, as it lands, and as it fills an area.

pub mod particles;

use std::f32::consts::TAU;

use bevy::prelude::*;
use particles::{Particle, Shape};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{parts::BoardSystems, textures::colour, units::tokens::lift};
use crate::{
    art::{centre, middle_of, position},
    client::{
        playback::{Cue, Element, Playback, Subject},
        preferences::Preferences,
        theme,
    },
    content::{Mode, Targeting},
    grid::Cell,
    rules::{Event, Fate, Motion, UnitId, View},
};

/// An area with more cells has particles in only some.
const MOST_CELLS: usize = 36;
const DUST: Color = Color::srgb(0.62, 0.62, 0.6);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, spawn_effects.in_set(BoardSystems::Animate))
        .add_plugins(particles::plugin);
}

fn spawn_effects(
    mut cues: MessageReader<Cue>,
    boards: Query<(&Subject, &Playback)>,
    preferences: Res<Preferences>,
    mut seed: Local<u64>,
    mut commands: Commands,
) {
    for cue in cues.read().filter(|cue| cue.seconds > 0.0) {
        let Ok((subject, playback)) = boards.get(cue.board) else { continue };
        *seed += 1;
        let mut emitter =
            Emitter { particles: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(*seed) };
        emitter.show(&subject.view(), playback, cue);
        for particle in emitter
            .particles
            .into_iter()
            .filter(|particle| preferences.flashes || !particle.is_light)
        {
            commands.spawn(particle.on(cue.board));
        }
    }
}

/// The particles of one event.
struct Emitter {
    particles: Vec<Particle>,
    rng: Xoshiro256PlusPlus,
}

/// An element in the colour of one power.
#[derive(Clone, Copy)]
struct Look(Element, Color);

impl Emitter {
    fn show(&mut self, view: &View, playback: &Playback, cue: &Cue) -> Option<()> {
        let chest = |unit: UnitId| {
            let (place, height) = (playback.place(unit)?, playback.units[unit.0].height);
            Some(
                middle_of(place)
                    - Vec2::Y * (0.28 * f32::from(place.size().down) + lift(height as f32)),
            )
        };
        match cue.event {
            Event::Attacked { unit, target, at, .. } => {
                let to = target.and_then(chest).unwrap_or(position(at.point()));
                self.shot(Look(Element::Plain, colour(theme::TEXT)), chest(unit)?, to, cue.seconds);
            }
            Event::Used { unit, power, mode, target, at, ref cells } => {
                let look = Look(
                    Element::of_power(view.library().power(power)),
                    colour(theme::power(view, power)),
                );
                let to = target.and_then(chest).unwrap_or(position(at.point()));
                let mode = &view.library().power(power).modes[mode];
                self.cast(look, mode, chest(unit), to, cells, cue.seconds);
            }
            Event::UsedItem { unit, thing, target, at, ref cells } => {
                let to = target.and_then(chest).unwrap_or(position(at.point()));
                let look = Look(Element::Plain, colour(theme::FIRE));
                self.cast(look, view.item_use(thing)?, chest(unit), to, cells, cue.seconds);
            }
            Event::Moved { unit, motion: Motion::Teleport, from, .. } => {
                let (look, to) = (Look(Element::Teleport, colour(theme::PSI)), chest(unit)?);
                self.burst(
                    look,
                    middle_of(view.unit(unit).body.size.at(from)) + to - playback.middle(unit)?,
                    10,
                    0.0,
                );
                self.burst(look, to, 10, cue.seconds / 2.0);
            }
            Event::Damaged { unit, kind, amount: 1.., .. } => {
                let look = Look(Element::of_damage(kind), colour(theme::damage(kind)));
                self.burst(look, chest(unit)?, if cue.is_heavy { 16 } else { 9 }, 0.0);
                if cue.is_heavy {
                    self.debris(playback.middle(unit)?);
                }
            }
            Event::Collided { unit, .. } | Event::Rammed { unit, .. } => {
                self.debris(playback.middle(unit)?)
            }
            Event::Healed { unit, .. } => {
                self.burst(Look(Element::Body, colour(theme::GOOD)), chest(unit)?, 8, 0.0)
            }
            Event::Afflicted { unit, condition } => {
                let tint = colour(theme::condition(view, condition));
                let wave = Particle::new(Shape::Wave, tint, chest(unit)?, 1.9, 0.35);
                self.particles.push(wave.growing(0.3));
            }
            Event::Downed { unit, fate: Fate::Dead | Fate::Unconscious } => {
                self.dust(playback.middle(unit)?, cue.seconds * 0.7)
            }
            Event::Fell { unit, .. } => self.dust(playback.middle(unit)?, cue.seconds),
            Event::Soaked { effect, power, .. } => {
                let barrier = playback.zones.iter().find(|zone| zone.id == effect)?;
                let middle = barrier.cells.iter().copied().map(centre).sum::<Vec2>()
                    / barrier.cells.len() as f32;
                let width = (barrier.cells.len() as f32).sqrt() * 1.15;
                let tint = colour(theme::power(view, power));
                self.particles
                    .push(Particle::new(Shape::Wave, tint, middle, width, 0.4).growing(1.15));
            }
            _ => {}
        }
        Some(())
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.rng.random_range(least..most)
    }

    fn any_way(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    fn light(&mut self, colour: Color, at: Vec2, width: f32, delay: f32) {
        let glow = Particle::new(Shape::Glow, colour.with_alpha(0.55), at, width, 0.5).after(delay);
        self.particles.push(Particle { is_light: true, ..glow });
    }

    /// `from` is `None` where the caster is not seen.
    fn cast(
        &mut self,
        look: Look,
        mode: &Mode,
        from: Option<Vec2>,
        to: Vec2,
        cells: &[Cell],
        seconds: f32,
    ) {
        let starts_at_caster = mode.area.as_ref().is_some_and(|area| area.starts_at_caster());
        let is_thrown =
            !starts_at_caster && mode.target != Targeting::Caster && !mode.target.is_landing();
        let flight = if cells.is_empty() { seconds } else { seconds * 0.45 };
        match from {
            Some(from) if is_thrown => self.shot(look, from, to, flight),
            Some(from) => self.burst(look, from, 6, 0.0),
            None => {}
        }
        if !cells.is_empty() {
            let origin = from.filter(|_| starts_at_caster).unwrap_or(to);
            self.area(look, origin, cells, !starts_at_caster, if is_thrown { flight } else { 0.0 });
        }
    }

    /// It runs out from the origin through the cells.
    fn area(&mut self, look: Look, origin: Vec2, cells: &[Cell], is_round: bool, delay: f32) {
        let radius =
            cells.iter().map(|&cell| centre(cell).distance(origin)).fold(0.5, f32::max) + 0.5;
        let middle = cells.iter().copied().map(centre).sum::<Vec2>() / cells.len() as f32;
        self.light(look.1, middle, (cells.len() as f32).sqrt() * 2.2, delay);
        if is_round && middle.distance(origin) < radius / 3.0 {
            self.particles.push(
                Particle::new(Shape::Wave, look.1, origin, radius * 0.3, 0.4)
                    .growing(7.0)
                    .after(delay),
            );
        }
        let spread = (cells.len() as f32 / MOST_CELLS as f32).ceil() as usize;
        for at in cells.iter().step_by(spread).copied().map(centre) {
            let (way, delay) =
                ((at - origin).normalize_or(Vec2::X), delay + 0.25 * at.distance(origin) / radius);
            for _ in 0..2 {
                let (at, size) = (at - way * 0.4 + self.any_way() * 0.25, self.between(1.1, 1.8));
                self.mote(look, at, way * 0.7, size, delay);
            }
        }
    }

    fn shot(&mut self, look @ Look(element, colour): Look, from: Vec2, to: Vec2, seconds: f32) {
        let (way, distance) = ((to - from).normalize_or(Vec2::X), from.distance(to));
        let from = from + way * 0.35;
        let head = |shape: Shape, colour: Color, size: f32| Particle {
            is_shot: true,
            ..Particle::new(shape, colour, from, size, seconds).flying(to - from)
        };
        match element {
            Element::Plain if distance < 1.8 => {
                let swing =
                    Particle::new(Shape::Arc, colour, to - way * 0.5, 0.9, 0.2).flying(way * 0.35);
                return self.particles.push(Particle {
                    angle: swing.angle - 0.6,
                    spin: 1.2,
                    ..swing.after(seconds * 0.4)
                });
            }
            Element::Plain => {
                self.particles.push(Particle::new(
                    Shape::Star,
                    Color::srgb(1.0, 0.95, 0.8),
                    from + way * 0.15,
                    0.7,
                    0.1,
                ));
                return self.particles.push(head(Shape::Streak, colour, 1.0));
            }
            Element::Lightning => {
                for strike in [0.2, 0.5, 0.8] {
                    self.fork(colour, from, to, seconds * strike);
                }
            }
            Element::Fire => self.particles.extend([
                head(Shape::Ember, colour, 1.0),
                head(Shape::Glow, Color::srgb(1.0, 0.95, 0.7), 0.55),
            ]),
            Element::Ice => self.particles.push(head(Shape::Shard, colour.lighter(0.1), 0.85)),
            Element::Force => self.particles.extend(
                [0.0, 0.05, 0.1]
                    .map(|delay| head(Shape::Arc, colour, 0.8 - 3.0 * delay).after(delay)),
            ),
            Element::Mind => self.particles.extend(
                [0.0, 0.06, 0.12]
                    .map(|delay| head(Shape::Wave, colour, 0.25).growing(3.0).after(delay)),
            ),
            Element::Teleport | Element::Body => {
                self.particles.push(head(Shape::Star, colour, 0.7))
            }
        }
        self.particles
            .push(Particle { is_light: true, ..head(Shape::Glow, colour.with_alpha(0.45), 3.2) });
        let trail = (distance * 2.5).min(24.0) as u8;
        for share in (0..trail).map(|step| f32::from(step) / f32::from(trail)) {
            let drift = self.any_way() * 0.25;
            self.mote(look, from.lerp(to, share), drift, 0.7, seconds * share);
        }
    }

    /// A crooked line of lightning.
    fn fork(&mut self, colour: Color, from: Vec2, to: Vec2, delay: f32) {
        let (bends, aside) = (
            (from.distance(to) * 1.5).clamp(2.0, 12.0) as u8,
            (to - from).normalize_or_zero().perp(),
        );
        let mut last = from;
        for bend in 1..=bends {
            let off = if bend == bends { 0.0 } else { self.between(-0.3, 0.3) };
            let next = from.lerp(to, f32::from(bend) / f32::from(bends)) + aside * off;
            let beam =
                Particle::new(Shape::Beam, colour.lighter(0.15), last, 1.0, 0.16).after(delay);
            self.particles.push(Particle {
                angle: (next - last).to_angle(),
                sizes: [vec2(last.distance(next), 0.9); 2],
                ..beam
            });
            last = next;
        }
    }

    fn burst(&mut self, look: Look, at: Vec2, count: u8, delay: f32) {
        self.light(
            look.1,
            at + Vec2::Y * 0.3,
            if look.0 == Element::Plain { 1.8 } else { 3.6 },
            delay,
        );
        if matches!(look.0, Element::Force | Element::Mind | Element::Teleport) {
            let (size, growth) = if look.0 == Element::Force { (0.4, 4.5) } else { (1.8, 0.2) };
            self.particles.push(
                Particle::new(Shape::Wave, look.1, at, size, 0.35).growing(growth).after(delay),
            );
        }
        for _ in 0..count {
            let (flight, size) = (self.any_way() * self.between(0.4, 1.0), self.between(0.8, 1.3));
            self.mote(look, at, flight, size, delay);
        }
    }

    /// One particle, which behaves as its element does.
    fn mote(&mut self, Look(element, colour): Look, at: Vec2, flight: Vec2, size: f32, delay: f32) {
        let (colour, life) =
            (colour.mix(&Color::WHITE, self.between(0.0, 0.4)), self.between(0.35, 0.6));
        let new = |shape: Shape, own: f32| {
            Particle::new(shape, colour, at, own * size, life).flying(flight).after(delay)
        };
        let spin = self.between(-4.0, 4.0);
        self.particles.push(match element {
            Element::Plain => Particle { life: 0.25, ..new(Shape::Streak, 0.45).growing(0.3) },
            Element::Fire => {
                Particle { drop: -0.6, angle: TAU / 4.0, ..new(Shape::Ember, 0.5).growing(0.3) }
            }
            Element::Ice => Particle { drop: 0.45, spin, ..new(Shape::Shard, 0.33) },
            Element::Lightning => Particle { life: 0.22, spin, ..new(Shape::Spark, 0.45) },
            Element::Force => new(Shape::Arc, 0.3).growing(1.7),
            Element::Mind => Particle { spin: 6.0, drop: -0.2, ..new(Shape::Spiral, 0.25) },
            Element::Teleport => Particle {
                from: at + flight,
                flight: -flight,
                spin,
                ..new(Shape::Star, 0.4).growing(0.3)
            },
            Element::Body => {
                Particle { drop: -0.6, angle: 0.0, flight: flight * 0.5, ..new(Shape::Plus, 0.22) }
            }
        });
    }

    fn debris(&mut self, at: Vec2) {
        self.dust(at, 0.0);
        for _ in 0..9 {
            let flight = self.any_way() * vec2(1.1, 0.5) * self.between(0.5, 1.2) - Vec2::Y * 0.9;
            let (size, spin) = (self.between(0.1, 0.22), self.between(-9.0, 9.0));
            self.particles.push(Particle {
                drop: 1.1,
                spin,
                ..Particle::new(Shape::Debris, DUST, at, size, 0.65).flying(flight)
            });
        }
    }

    fn dust(&mut self, at: Vec2, delay: f32) {
        for _ in 0..5 {
            let flight = self.any_way() * vec2(0.7, 0.3);
            self.particles.push(
                Particle::new(Shape::Glow, DUST.with_alpha(0.5), at + Vec2::Y * 0.15, 0.5, 0.6)
                    .flying(flight)
                    .growing(2.2)
                    .after(delay),
            );
        }
    }
}
