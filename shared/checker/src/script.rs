//! A scene's lines, as far as a checker must understand them: where time passes, and where it shows.

use crate::shown;

const TICKS_A_SECOND: f64 = 60.0;

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    /// A comment, an empty line or a row of a board.
    Inert,
    /// `wait` or `hold`: the line less its time, and that time in ticks.
    Lasting(String, i64),
    /// Any other line that presses, points or lets time pass.
    Action,
    Show(Vec<String>),
    Setting,
}

/// A small change to a scene's timing, in ticks.
#[derive(Clone, Copy, Debug)]
pub enum Shift {
    None,
    /// The line with this index lasts longer, or less long.
    Line(usize, i64),
    /// So does every `wait` and `hold`.
    Every(i64),
    /// Time passes before the line with this index.
    Before(usize, i64),
}

#[derive(Clone)]
pub struct Script {
    lines: Vec<(String, Kind)>,
}

impl Script {
    pub fn parse(text: &str) -> Script {
        let mut in_board = false;
        let mut lines = Vec::new();
        for line in text.trim_end().lines() {
            let lower = line.to_lowercase();
            let words: Vec<&str> = lower.split_whitespace().collect();
            let kind = if in_board { Kind::Inert } else { kind(&words) };
            in_board = (in_board || words == ["board"]) && words != ["end"];
            lines.push((line.to_owned(), kind));
        }
        if !lines.iter().any(|(_, kind)| matches!(kind, Kind::Show(_))) {
            lines.push(("show".into(), Kind::Show(Vec::new())));
        }
        Script { lines }
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .map(|line| line.0.clone() + "\n")
            .collect()
    }

    /// The opening comments, without their slashes.
    pub fn header(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter();
        lines.map_while(|line| Some(line.0.trim().strip_prefix("//")?.trim()))
    }

    /// The value of each opening comment `// key: value`.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header()
            .filter_map(move |line| Some(line.strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    /// The names after each `show`.
    pub fn shows(&self) -> Vec<Vec<String>> {
        let names = self.lines.iter().filter_map(|(_, kind)| match kind {
            Kind::Show(names) => Some(names.clone()),
            _ => None,
        });
        names.collect()
    }

    fn line_of_show(&self, show: usize) -> usize {
        let mut shows = (0..self.lines.len()).filter(|&i| matches!(self.lines[i].1, Kind::Show(_)));
        shows.nth(show).unwrap_or(self.lines.len() - 1)
    }

    /// The lines from after the opening comments to one `show`, counting from 0.
    pub fn up_to(&self, show: usize) -> Vec<&str> {
        let lines = &self.lines[self.header().count()..=self.line_of_show(show)];
        lines.iter().map(|line| line.0.as_str()).collect()
    }

    /// The scene as it is run: each `show` asks for the given names, in a frame.
    pub fn framed(&self, names: &[Vec<String>], shift: Shift) -> String {
        let mut names = names.iter();
        let mut text = String::new();
        for (index, (line, kind)) in self.lines.iter().enumerate() {
            let by = match shift {
                Shift::Line(at, by) if at == index => by,
                Shift::Every(by) if matches!(kind, Kind::Lasting(..)) => by,
                Shift::Before(at, by) if at == index => {
                    text += &format!("ticks {by}\n");
                    0
                }
                _ => 0,
            };
            text += &match kind {
                Kind::Show(_) => shown::framed_show(names.next().map_or(&[], Vec::as_slice)),
                Kind::Lasting(start, ticks) if by != 0 => {
                    format!("{start} {:.4}", (ticks + by).max(1) as f64 / TICKS_A_SECOND)
                }
                // A press is one tick down and one up, so without the second it is a short hold.
                Kind::Action if by < 0 => match line.trim().split_once(char::is_whitespace) {
                    Some((word, key)) if word.eq_ignore_ascii_case("press") => {
                        format!("hold {key} 0.0167")
                    }
                    _ => line.clone(),
                },
                _ => line.clone(),
            };
            text.push('\n');
        }
        text
    }

    /// The timings at which a game that is up to `slack` ticks early or late would reach the state
    /// that one `show` expects.
    pub fn shifts(&self, show: usize, slack: u32) -> Vec<Shift> {
        const MOST_LINES: usize = 3;
        let at = self.line_of_show(show);
        let earlier = || (0..at).rev().map(|index| (index, &self.lines[index].1));
        let last = earlier().find(|(_, kind)| !matches!(kind, Kind::Inert | Kind::Show(_)));
        let lasting = earlier().filter(|(_, kind)| matches!(kind, Kind::Lasting(..)));
        let lasting: Vec<usize> = lasting.take(MOST_LINES).map(|(index, _)| index).collect();
        let mut shifts = Vec::new();
        for by in 1..=i64::from(slack) {
            match last {
                Some((index, Kind::Action)) if by == 1 => {
                    shifts.extend([Shift::Before(at, by), Shift::Line(index, -1)]);
                }
                Some((_, Kind::Action | Kind::Lasting(..))) => shifts.push(Shift::Before(at, by)),
                _ => {}
            }
            for by in [by, -by] {
                shifts.extend(lasting.iter().map(|&index| Shift::Line(index, by)));
                shifts.extend((lasting.len() > 1).then_some(Shift::Every(by)));
            }
        }
        shifts
    }

    /// A scene that only sets things up, showing each field as soon as it is set. With it come
    /// those fields and their values.
    pub fn read_back(&self) -> (String, Vec<(String, String)>) {
        let (mut text, mut settings) = (String::new(), Vec::new());
        for (line, kind) in &self.lines {
            if !matches!(kind, Kind::Inert | Kind::Setting) {
                break;
            }
            text += &format!("{line}\n");
            if let (Kind::Setting, Some((name, value))) =
                (kind, line.trim().split_once(char::is_whitespace))
                && let name = name.to_lowercase()
                && !["seed", "open", "saved", "message", "sounds"].contains(&name.as_str())
            {
                text += &(shown::framed_show(std::slice::from_ref(&name)) + "\n");
                settings.push((name, value.trim().to_owned()));
            }
        }
        (text, settings)
    }
}

fn kind(words: &[&str]) -> Kind {
    match words {
        [] => Kind::Inert,
        [first, ..] if first.starts_with("//") => Kind::Inert,
        ["show", names @ ..] => Kind::Show(names.iter().map(|name| name.to_string()).collect()),
        [start @ .., seconds] if matches!(start, ["wait"] | ["hold", _]) => {
            match seconds.replace(',', ".").parse::<f64>() {
                Ok(seconds) => {
                    let ticks = (seconds * TICKS_A_SECOND).round() as i32;
                    Kind::Lasting(start.join(" "), ticks.into())
                }
                Err(_) => Kind::Action,
            }
        }
        ["press" | "click" | "drag" | "ticks", ..] => Kind::Action,
        [first, ..] if first.starts_with("key_") || first.starts_with("pointer_") => Kind::Action,
        _ => Kind::Setting,
    }
}

#[test]
fn a_shift_changes_one_line_by_one_tick() {
    let script = Script::parse("board\nshow\nend\nWAIT 0,5\nshow score");
    assert_eq!(script.shows(), [["score"]]);
    let text = script.framed(&script.shows(), Shift::Line(3, -1));
    assert!(
        text.starts_with("board\nshow\nend\nwait 0.4833\n"),
        "{text}"
    );
}

#[test]
fn a_scene_in_which_no_time_passes_has_no_other_timing() {
    assert!(Script::parse("score 3\nshow").shifts(0, 5).is_empty());
}
