//! Rewrites a check's scene to show the expected fields, and to run a tick early or late.

use scene::{Kind, Script};

/// A small change to a scene's timing, in ticks.
#[derive(Clone, Copy, Debug)]
pub enum Shift {
    None,
    /// The line with this index lasts longer, or less long.
    Line(usize, i32),
    /// So does every `wait` and `hold`.
    Every(i32),
    /// Time passes before the line with this index.
    Before(usize, i32),
}

/// The index of one `show`, counting from 0.
pub fn line_of_show(script: &Script, show: usize) -> usize {
    let lines = &script.lines;
    let mut shows = (0..lines.len()).filter(|&index| matches!(lines[index].kind, Kind::Show(_)));
    shows.nth(show).unwrap_or(lines.len() - 1)
}

/// The scene, with each `show` asking for the given names.
pub fn rewritten(script: &Script, names: &[Vec<String>], shift: Shift) -> String {
    let mut names = names.iter();
    let mut text = String::new();
    for (index, line) in script.lines.iter().enumerate() {
        let by = match shift {
            Shift::Line(at, by) if at == index => by,
            Shift::Every(by) if matches!(line.kind, Kind::Lasting(_)) => by,
            Shift::Before(at, by) if at == index => {
                text += &format!("ticks {by}\n");
                0
            }
            _ => 0,
        };
        text += &match &line.kind {
            Kind::Show(own) => format!("show {}", names.next().unwrap_or(own).join(" ")),
            Kind::Lasting(ticks) if by != 0 => line.lasting(ticks.saturating_add_signed(by).max(1)),
            // A press is one tick down and one up, so without the second it is a short hold.
            Kind::Press(keys) if by < 0 => format!("hold {keys} 0.0167"),
            _ => line.text.clone(),
        };
        text.push('\n');
    }
    text
}

/// The timings at which a game that is up to `slack` ticks early or late would reach the state
/// that one `show` expects.
pub fn shifts(script: &Script, show: usize, slack: u32) -> Vec<Shift> {
    const MAX_LINES: usize = 3;
    let at = line_of_show(script, show);
    let earlier = || {
        (0..at)
            .rev()
            .map(|index| (index, &script.lines[index].kind))
    };
    let last = earlier().find(|(_, kind)| !matches!(kind, Kind::Inert | Kind::Show(_)));
    let lasting = earlier().filter(|(_, kind)| matches!(kind, Kind::Lasting(_)));
    let lasting: Vec<usize> = lasting.take(MAX_LINES).map(|(index, _)| index).collect();
    let mut shifts = Vec::new();
    for by in 1..=slack as i32 {
        match last {
            Some((index, Kind::Press(_) | Kind::Other)) if by == 1 => {
                shifts.extend([Shift::Before(at, by), Shift::Line(index, -1)]);
            }
            Some((_, Kind::Press(_) | Kind::Other | Kind::Lasting(_))) => {
                shifts.push(Shift::Before(at, by))
            }
            _ => {}
        }
        for by in [by, -by] {
            shifts.extend(lasting.iter().map(|&index| Shift::Line(index, by)));
            if lasting.len() > 1 {
                shifts.push(Shift::Every(by));
            }
        }
    }
    shifts
}

#[test]
fn a_shift_changes_one_line_by_one_tick() {
    let script = Script::parse("wait 0.5\nwait 0.5\nshow");
    let text = rewritten(&script, &[vec!["score".into()]], Shift::Line(1, -1));
    assert_eq!(text, "wait 0.5\nwait 0.4833\nshow score\n");
}

#[test]
fn a_scene_in_which_no_time_passes_has_no_other_timing() {
    assert!(shifts(&Script::parse("score 3\nshow"), 0, 5).is_empty());
}
