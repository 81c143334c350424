//! What is shown is what happens.

use mindfield::{
    ai::random_command,
    content::Effect,
    preview::{Spread, preview},
    rules::{Battle, Command, Event, Motion, Purpose, ShoveEnd, Viewer, Why},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::builds::random_level;

#[test]
fn previews_agree_with_what_follows() {
    let (mut landings, mut blows, mut contests) = (0, 0, 0);
    for seed in 0..160 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let level = random_level(&mut rng);
        let mut battle = Battle::start(&level, seed).0;
        for _ in 0..120 {
            let Some(command) = random_command(&battle.view(Viewer::All), &mut rng) else { break };
            let before = matches!(command, Command::Use(_))
                .then(|| Battle::from_snapshot(battle.snapshot()));
            let events = battle.submit(Viewer::All, command.clone()).unwrap();
            let (Some(before), Command::Use(_)) = (before, &command) else { continue };
            let view = before.view(Viewer::All);
            let (actor, aim) = (view.active().unwrap(), view.check(&command).unwrap().unwrap());
            // Someone falling, or a power ending, changes the ground under the rest.
            let upset = events.iter().any(|event| match event {
                Event::Downed { unit, .. } => battle.view(Viewer::All).unit(*unit).at.is_some(),
                event => matches!(
                    event,
                    Event::Ended { .. }
                        | Event::Offered { .. }
                        | Event::MayCounter { .. }
                        | Event::Check { purpose: Purpose::Manifest, .. }
                        | Event::Worked { .. }
                        | Event::TurnBegan { .. }
                ),
            });
            for forecast in preview(&view, actor, &aim).iter().filter(|_| !upset) {
                let about_it = |event: &&Event| match event {
                    Event::Damaged { unit, .. } => *unit == forecast.unit,
                    Event::Contest { against, .. } => against.unit == forecast.unit,
                    _ => false,
                };
                let mut seen = events.iter().filter(about_it).peekable();
                if let (Some(test), Some(Event::Contest { roll, against, .. })) =
                    (&forecast.test, seen.next_if(|event| matches!(event, Event::Contest { .. })))
                {
                    assert_eq!(
                        (&roll.modifiers, &against.modifiers),
                        (&test.bonus.0, &test.against.as_ref().unwrap().0),
                        "seed {seed}"
                    );
                    assert_eq!(roll.dropped.is_some(), test.disadvantage, "seed {seed}");
                    contests += 1;
                }
                // Where two blows land, as with a contact Blast, the forecast is of their sum.
                let taken = seen.take(
                    Effect::flatten(&aim.effects)
                        .iter()
                        .filter(|effect| matches!(effect, Effect::Primary(_)))
                        .count()
                        + 1,
                );
                let taken: Vec<i32> = taken
                    .filter_map(|event| match event {
                        Event::Damaged { amount, reductions, .. } => Some(
                            amount
                                - reductions
                                    .iter()
                                    .filter(|less| less.why == Why::TemporaryHp)
                                    .map(|less| less.amount)
                                    .sum::<i32>(),
                        ),
                        _ => None,
                    })
                    .collect();
                let collided = events.iter().any(|event| matches!(event, Event::Collided { .. } | Event::Triggered { .. } if forecast.push.is_some()));
                if forecast.damage.is_some() && !taken.is_empty() && !(collided && taken.len() > 1)
                {
                    let within = |spread: &Spread| {
                        (spread.least..=spread.most).contains(&taken.iter().sum())
                    };
                    assert!(
                        forecast.damage.iter().chain(&forecast.damage_otherwise).any(within),
                        "seed {seed}: {taken:?} outside {forecast:?}"
                    );
                    blows += 1;
                }
                // A landing is where it ends up if every save fails.
                let resisted = events.iter().any(|event| matches!(event, Event::Contest { roll, won: false, .. } if roll.dice.is_empty()));
                if let Some(landing) = forecast.landing.as_ref().filter(|_| !resisted) {
                    let pushed = events.iter().flat_map(|event| match event {
                        Event::Moved { unit, motion: Motion::Push, path, .. }
                            if *unit == forecast.unit =>
                        {
                            path.as_slice()
                        }
                        _ => &[],
                    });
                    assert_eq!(pushed.copied().collect::<Vec<_>>(), landing.path, "seed {seed}");
                    let collided = events.iter().any(|event| matches!(event, Event::Collided { unit, .. } if *unit == forecast.unit));
                    assert_eq!(
                        collided,
                        matches!(landing.end, ShoveEnd::Wall(_) | ShoveEnd::Unit(_)),
                        "seed {seed}"
                    );
                    landings += 1;
                }
            }
        }
    }
    assert!(landings > 5 && blows > 50 && contests > 50, "{landings} {blows} {contests}");
}
