//! A measurement with its limit, and the Markdown table in which the measurements are printed.

use std::fmt;
use std::io::{self, Write};

/// One row of the table.
pub struct Figure {
    name: String,
    unit: &'static str,
    measured: f64,
    baseline: Option<f64>,
    limit: f64,
}

impl Figure {
    pub fn new(name: impl Into<String>, unit: &'static str, measured: f64, limit: f64) -> Figure {
        Figure {
            name: name.into(),
            unit,
            measured,
            baseline: None,
            limit,
        }
    }

    /// A time in seconds, whose limit is `max_ratio` times the baseline's.
    pub fn relative_time(name: &str, seconds: f64, baseline: f64, max_ratio: f64) -> Figure {
        Figure::new(name, "s", seconds, baseline * max_ratio).with_baseline(baseline)
    }

    pub fn with_baseline(self, baseline: f64) -> Figure {
        Figure {
            baseline: Some(baseline),
            ..self
        }
    }

    fn is_within_limit(&self) -> bool {
        self.measured <= self.limit
    }

    /// Formats a value with its unit, and with fewer decimal places the larger it is.
    fn format(&self, value: f64) -> String {
        let places = match value {
            ..10.0 => 2,
            ..100.0 => 1,
            _ => 0,
        };
        format!("{value:.places$} {}", self.unit)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        let measured = self.format(self.measured);
        let baseline = self.baseline.map(|value| self.format(value));
        let baseline = baseline.unwrap_or_default();
        let limit = self.format(self.limit);
        let status = if self.is_within_limit() {
            "holds"
        } else {
            "OVER"
        };
        write!(
            f,
            "| {name} | {measured} | {baseline} | {limit} | {status} |"
        )
    }
}

/// Prints each figure as soon as it is measured, and counts those that are over their limits.
pub struct Table {
    over_limit: usize,
}

impl Table {
    /// Prints the table's heading.
    pub fn start() -> Table {
        print_line("| figure | measured | baseline | limit | |");
        print_line("| --- | --- | --- | --- | --- |");
        Table { over_limit: 0 }
    }

    pub fn add(&mut self, figure: Figure) {
        if !figure.is_within_limit() {
            self.over_limit += 1;
        }
        print_line(figure);
    }

    pub fn over_limit(&self) -> usize {
        self.over_limit
    }
}

/// Unlike `println!`, this does not panic on a closed pipe, so the exit status is still right.
fn print_line(line: impl fmt::Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_over_its_limit_says_so() {
        let figure = Figure::relative_time("build", 23.46, 17.0, 1.3);
        assert_eq!(
            figure.to_string(),
            "| build | 23.5 s | 17.0 s | 22.1 s | OVER |"
        );
    }
}
