//! Formulas such as `2 * score + 1d6`, worked out in exact fractions.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = roll (("*" | "/") roll)*
//! roll    = atom ("d" number)? | "d" number
//! atom    = number | "score" | "extra" | "-" atom | ("up" | "down")? "(" sum ")" | "by_score(" sum ("," sum)* ")"
//! ```

use crate::dice::{Dice, Group};

const LONGEST_TEXT: usize = 200;
const LARGEST_NUMBER: i128 = 1_000_000_000_000;
const LARGEST_WHOLE: i64 = 100_000;
const MOST_DICE: i32 = 100;
const MOST_SIDES: i32 = 1000;
const ONLY_ADD_DICE: &str = "dice can only be added: write 2d6 rather than 2 * 1d6";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: i64,
    pub denominator: i64,
}

impl Fraction {
    fn whole(number: i64) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    fn new(numerator: i128, denominator: i128) -> Result<Self, String> {
        if denominator == 0 {
            return Err("it divides by zero".into());
        }
        let (numerator, denominator) = (numerator * denominator.signum(), denominator.abs());
        if numerator.abs().max(denominator) > LARGEST_NUMBER {
            return Err("a number in it is too large".into());
        }
        Ok(Self { numerator: numerator as i64, denominator: denominator as i64 })
    }

    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    fn down(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// Rounded down, as the rules round all halves.
    pub fn to_whole(self) -> Result<i32, String> {
        let whole = self.down();
        (whole.abs() <= LARGEST_WHOLE)
            .then_some(whole as i32)
            .ok_or_else(|| format!("it comes to more than {LARGEST_WHOLE}"))
    }
}

/// What a formula comes to: a number, and perhaps dice to add to it.
#[derive(Clone, Debug)]
pub struct Value {
    number: Fraction,
    groups: Vec<Group>,
}

impl From<Fraction> for Value {
    fn from(number: Fraction) -> Self {
        Self { number, groups: Vec::new() }
    }
}

impl Value {
    pub fn number(self) -> Result<Fraction, String> {
        self.groups.is_empty().then_some(self.number).ok_or_else(|| "it cannot have dice".into())
    }

    pub fn dice(self) -> Result<Dice, String> {
        if self.groups.iter().map(|group| group.count).sum::<i32>() > MOST_DICE {
            return Err(format!("it rolls more than {MOST_DICE} dice"));
        }
        Ok(Dice { groups: self.groups, bonus: self.number.to_whole()? })
    }

    fn without_dice(self) -> Result<Fraction, String> {
        self.number().map_err(|_| ONLY_ADD_DICE.into())
    }
}

/// Works out `text`. It may name `score`, or `extra`, which is one less, only where there is one.
pub fn evaluate(text: &str, score: Option<i32>) -> Result<Value, String> {
    if text.len() > LONGEST_TEXT {
        return Err(format!("it is longer than {LONGEST_TEXT} characters"));
    }
    let text = text.to_lowercase().replace('×', "*").replace('−', "-");
    let mut reader = Parser { rest: &text, score };
    let value = reader.sum()?;
    match reader.rest.trim() {
        "" => Ok(value),
        rest => Err(format!("`{rest}` is not understood")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    score: Option<i32>,
}

impl Parser<'_> {
    fn take(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<Value, String> {
        let mut total = self.product()?;
        loop {
            let (sign, term) = if self.take("+") {
                (1, self.product()?)
            } else if self.take("-") {
                (-1, self.product()?.without_dice()?.into())
            } else {
                return Ok(total);
            };
            let ((a, b), (c, d)) = (total.number.wide(), term.number.wide());
            total.number = Fraction::new(a * d + sign * c * b, b * d)?;
            total.groups.extend(term.groups);
        }
    }

    fn product(&mut self) -> Result<Value, String> {
        let mut total = self.roll()?;
        loop {
            let divides = self.take("/");
            if !divides && !self.take("*") {
                return Ok(total);
            }
            let ((a, b), (c, d)) =
                (total.without_dice()?.wide(), self.roll()?.without_dice()?.wide());
            let (c, d) = if divides { (d, c) } else { (c, d) };
            total = Fraction::new(a * c, b * d)?.into();
        }
    }

    fn at_die(&self) -> bool {
        let after = self.rest.trim_start().strip_prefix('d');
        after.is_some_and(|after| after.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    }

    fn roll(&mut self) -> Result<Value, String> {
        let count = if self.at_die() { Fraction::whole(1).into() } else { self.atom()? };
        if !(self.at_die() && self.take("d")) {
            return Ok(count);
        }
        let (count, sides) = (count.without_dice()?.to_whole()?, self.number()?.to_whole()?);
        if count < 0 || !(1..=MOST_SIDES).contains(&sides) {
            return Err(format!("dice have 1 to {MOST_SIDES} sides, and are not counted below 0"));
        }
        let groups = (count > 0).then_some(Group { count, sides }).into_iter().collect();
        Ok(Value { number: Fraction::whole(0), groups })
    }

    fn atom(&mut self) -> Result<Value, String> {
        let whole = |number: i64| Ok(Fraction::whole(number).into());
        if self.take("score") {
            whole(self.score.ok_or("only a power has a `score`")?.into())
        } else if self.take("extra") {
            whole(i64::from(self.score.ok_or("only a power has `extra`")?) - 1)
        } else if self.take("-") {
            let (a, b) = self.atom()?.without_dice()?.wide();
            Ok(Fraction::new(-a, b)?.into())
        } else if self.take("up") {
            let number = self.bracket()?.without_dice()?;
            whole(-Fraction { numerator: -number.numerator, ..number }.down())
        } else if self.take("by_score") {
            self.by_score()
        } else if self.take("down") {
            whole(self.bracket()?.without_dice()?.down())
        } else if self.rest.trim_start().starts_with('(') {
            self.bracket()
        } else {
            Ok(self.number()?.into())
        }
    }

    /// One of ten listed values, for numbers that follow a table rather than a rule.
    fn by_score(&mut self) -> Result<Value, String> {
        let mut values = Vec::new();
        while self.take(if values.is_empty() { "(" } else { "," }) {
            values.push(self.sum()?);
        }
        if !self.take(")") || values.len() != 10 {
            return Err("`by_score` takes ten values in brackets".into());
        }
        Ok(values.swap_remove(self.score.ok_or("only a power has a `score`")? as usize - 1))
    }

    fn bracket(&mut self) -> Result<Value, String> {
        let inner = if self.take("(") { Some(self.sum()?) } else { None };
        inner.filter(|_| self.take(")")).ok_or_else(|| "a bracket is missing".into())
    }

    fn number(&mut self) -> Result<Fraction, String> {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let written = &text[..text.len() - self.rest.len()];
        let (whole, places) = written.split_once('.').unwrap_or((written, ""));
        match (format!("{whole}{places}").parse::<i64>(), 10_i128.checked_pow(places.len() as u32))
        {
            (Ok(digits), Some(scale)) => Fraction::new(digits.into(), scale),
            _ if text.is_empty() => Err("a number is missing at its end".into()),
            _ => Err(format!("a number was expected at `{text}`")),
        }
    }
}
