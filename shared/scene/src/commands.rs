//! Parses the built-in commands, such as `press` and `wait`, into actions.

use crate::{Action, Actions, Event, Key, MAX_SECONDS, MAX_TICKS, Point, TICKS_A_SECOND, Words};

const MAX_COORDINATE: f64 = 100_000.0;
const MAX_FINGERS: i128 = 20;
const DRAG_TICKS: u32 = 6;

/// `None` if the line is not one of the format's own, and so is for the game.
pub(crate) fn command(name: &str, rest: &str) -> Result<Option<Actions>, String> {
    use Action::{Send, Ticks};
    let words = &mut Words::new(name, rest);
    let keys = |keys: &[Key], event: fn(Key) -> Event| {
        keys.iter().map(|&key| Send(event(key))).collect::<Vec<_>>()
    };
    let actions = match name {
        "seed" => vec![Action::Seed(words.whole(0..=u64::MAX.into())? as u64)],
        "wait" => vec![Ticks(seconds(words)?)],
        "press" | "hold" => {
            let held = words.keys()?;
            let is_press = name == "press";
            let ticks_down = if is_press { 1 } else { seconds(words)? };
            let mut actions = Vec::new();
            if ticks_down > 0 {
                actions = keys(&held, Event::KeyDown);
                actions.push(Ticks(ticks_down));
                actions.extend(keys(&held, Event::KeyUp));
                actions.push(Ticks(if is_press { 1 } else { 0 }));
            }
            actions
        }
        "click" => vec![
            Send(Event::PointerDown(0, point(words)?)),
            Ticks(1),
            Send(Event::PointerUp(0)),
            Ticks(1),
        ],
        "drag" => drag(point(words)?, point(words)?),
        "hover" => vec![Send(Event::Hover(point(words)?)), Ticks(1)],
        "right_click" => vec![Send(Event::RightClick(point(words)?)), Ticks(2)],
        "wheel" => vec![Send(wheel(words)?), Ticks(1)],
        "type" => {
            words.take(|| "some letters".to_string(), Some)?;
            return Ok(Some(Actions::typing(rest)));
        }
        "show" => {
            let names = rest.split_whitespace().take(100).map(str::to_lowercase);
            return Ok(Some(vec![Action::Show(names.collect())].into()));
        }
        "end" => return Err("this `end` has no `board` before it".to_string()),
        // `show` prints these two, and what it prints can be read back.
        "message" | "sounds" => return Ok(Some(Actions::default())),

        // The lines that a recording is made of.
        "ticks" => vec![Ticks(words.whole(0..=MAX_TICKS.into())? as u32)],
        "key_down" => keys(&words.keys()?, Event::KeyDown),
        "key_up" => keys(&words.keys()?, Event::KeyUp),
        "pointer_down" => {
            let at = point(words)?;
            vec![Send(Event::PointerDown(finger(words)?, at))]
        }
        "pointer_move" => {
            let at = point(words)?;
            vec![Send(Event::PointerMove(finger(words)?, at))]
        }
        "pointer_up" => vec![Send(Event::PointerUp(finger(words)?))],
        "pointer_cancel" => vec![Send(Event::PointerCancel(finger(words)?))],
        "pointer_over" => vec![Send(Event::Hover(point(words)?))],
        "pointer_right" => vec![Send(Event::RightClick(point(words)?))],
        "pointer_wheel" => vec![Send(wheel(words)?)],
        "key_letter" => vec![Send(Event::Typed(
            words.take(|| "one letter".to_string(), |word| word.parse().ok())?,
        ))],
        "welcome" if rest.is_empty() => vec![Action::Welcome],
        "saved" => {
            let number = words.whole(0..=u32::MAX.into())? as u32;
            words.take(|| "a name".to_string(), Some)?;
            let name = rest
                .trim_start_matches(|c: char| !c.is_whitespace())
                .trim_start();
            return Ok(Some(vec![Action::Saved(name.to_string(), number)].into()));
        }
        _ => return Ok(None),
    };
    words.end()?;
    Ok(Some(actions.into()))
}

fn wheel(words: &mut Words) -> Result<Event, String> {
    Ok(Event::Wheel(words.whole(-100..=100)? as i32))
}

fn drag(from: Point, to: Point) -> Vec<Action> {
    let mut actions = vec![Action::Send(Event::PointerDown(0, from)), Action::Ticks(1)];
    for tick in 1..=DRAG_TICKS {
        let at = if tick == DRAG_TICKS {
            to
        } else {
            let share = tick as f32 / DRAG_TICKS as f32;
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
        };
        actions.extend([Action::Send(Event::PointerMove(0, at)), Action::Ticks(1)]);
    }
    actions.extend([
        Action::Ticks(1),
        Action::Send(Event::PointerUp(0)),
        Action::Ticks(1),
    ]);
    actions
}

/// The nearest whole number of ticks, and at least one for any time at all.
fn seconds(words: &mut Words) -> Result<u32, String> {
    let seconds = words.decimal(0.0..=MAX_SECONDS.into())?;
    let ticks = (seconds * f64::from(TICKS_A_SECOND)).round() as u32;
    Ok(if seconds > 0.0 { ticks.max(1) } else { 0 })
}

fn point(words: &mut Words) -> Result<Point, String> {
    let mut next = || words.decimal(-MAX_COORDINATE..=MAX_COORDINATE);
    Ok([next()? as f32, next()? as f32])
}

fn finger(words: &mut Words) -> Result<u32, String> {
    if words.is_empty() {
        Ok(0)
    } else {
        Ok(words.whole(0..=MAX_FINGERS)? as u32)
    }
}
