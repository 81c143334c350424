//! Exact chances, as whole numbers.

/// A chance in 216000ths, which is exact for three d20s and for three d12s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(i64);

impl Chance {
    const WHOLE: i64 = 216_000;
    pub const NEVER: Self = Self(0);
    pub const CERTAIN: Self = Self(Self::WHOLE);

    /// The chance that d20 + `lead` beats a d20, which wins ties.
    pub fn of_contest(lead: i32, disadvantage: bool) -> Self {
        let wins = (1..=20).map(|face| {
            ways_to_show(face, disadvantage) * i64::from((face + lead - 1).clamp(0, 20))
        });
        Self(wins.sum::<i64>() * (Self::WHOLE / 8000))
    }

    /// The chance that 2d12 show `needed` or more. At a disadvantage they are the lowest of three.
    pub fn of_two_d12(needed: i32, disadvantage: bool) -> Self {
        let pairs = |total: i32| {
            (1..=12)
                .map(move |first| (first, total - first))
                .filter(|(_, second)| (1..=12).contains(second))
        };
        let ways = (needed.max(2)..=24).map(|total| match disadvantage {
            // The third die takes the higher one's place if it is lower.
            true => pairs(total)
                .map(|(first, second): (i32, i32)| 13 - (needed - first.min(second)).max(1))
                .sum(),
            false => 12 * (12 - (total - 13).abs()),
        });
        Self(i64::from(ways.sum::<i32>()) * (Self::WHOLE / 1728))
    }

    /// The chance that a d20 shows `face`. At a disadvantage it is the lower of two.
    pub fn of_face(face: i32, disadvantage: bool) -> Self {
        Self(ways_to_show(face, disadvantage) * (Self::WHOLE / 400))
    }

    pub fn one_in(count: i32) -> Self {
        Self(Self::WHOLE / i64::from(count))
    }

    /// The chance that a d20 shows `needed` or more.
    pub fn of_check(needed: i32) -> Self {
        Self(i64::from((21 - needed).clamp(0, 20)) * Self::WHOLE / 20)
    }

    pub fn opposite(self) -> Self {
        Self(Self::WHOLE - self.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(other.of(self.0))
    }

    pub fn fraction(self) -> f64 {
        self.0 as f64 / Self::WHOLE as f64
    }

    /// This share of `amount`.
    pub fn of(self, amount: i64) -> i64 {
        amount * self.0 / Self::WHOLE
    }

    /// Rounded, but never to 0 or 100 from a chance that is neither.
    pub fn percent(self) -> i64 {
        match self {
            Self::NEVER => 0,
            Self::CERTAIN => 100,
            _ => ((self.0 * 100 + Self::WHOLE / 2) / Self::WHOLE).clamp(1, 99),
        }
    }
}

/// Of the 400 pairs of d20s, how many give `face`: as the first, or at a disadvantage as the lower.
fn ways_to_show(face: i32, disadvantage: bool) -> i64 {
    if disadvantage { (41 - 2 * face).into() } else { 20 }
}
