//! A compiler error or warning, read from rustc's JSON.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Json")]
pub struct Diagnostic {
    pub level: Level,
    /// The whole message, as the compiler prints it.
    pub text: String,
    /// Its first line, without the word `warning` or `error`.
    pub summary: String,
    /// Such as `dead_code` or `E0502`.
    pub code: Option<String>,
    /// A file, as Cargo names it, and a line.
    pub place: Option<(String, usize)>,
    /// The source from the place that it points at to the end of that line.
    pub source: String,
    /// The edits of the first fix that the compiler suggests in full, in the order of their places.
    pub suggestion: Vec<SuggestedEdit>,
}

#[derive(Clone, Debug)]
pub struct SuggestedEdit {
    pub file: String,
    pub bytes: Range<usize>,
    pub becomes: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Error,
    Warning,
    /// A note such as "For more information about this error".
    #[serde(other)]
    Other,
}

impl Diagnostic {
    /// An error that does not come from the compiler, such as a timeout.
    pub fn error(summary: String) -> Diagnostic {
        Diagnostic {
            text: format!("error: {summary}"),
            summary,
            ..Diagnostic::default()
        }
    }

    pub fn is_about_unused_code(&self) -> bool {
        let lints = [
            "dead_code",
            "unused_imports",
            "unused_mut",
            "unused_variables",
        ];
        self.code
            .as_deref()
            .is_some_and(|code| lints.contains(&code))
    }

    pub fn is_about_an_uncalled_function(&self) -> bool {
        let kinds = ["function", "method", "associated function"];
        self.code.as_deref() == Some("dead_code")
            && kinds.iter().any(|it| self.summary.starts_with(it))
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}

pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.is_error())
}

/// The format that "JSON Output" in the rustc book describes.
#[derive(Deserialize)]
struct Json {
    level: Level,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: Option<String>,
    #[serde(default)]
    children: Vec<Child>,
}

/// A note, or some help.
#[derive(Deserialize)]
struct Child {
    spans: Vec<Span>,
}

impl Child {
    /// There is none if the help has a blank that a person must fill in.
    fn suggestion(self) -> Option<Vec<SuggestedEdit>> {
        let edit = |span: Span| {
            let applicability = span.suggestion_applicability?;
            let is_complete = ["MachineApplicable", "MaybeIncorrect"].contains(&&*applicability);
            Some(SuggestedEdit {
                file: span.file_name,
                bytes: span.byte_start..span.byte_end,
                becomes: span.suggested_replacement.filter(|_| is_complete)?,
            })
        };
        let mut edits: Vec<_> = self.spans.into_iter().map(edit).collect::<Option<_>>()?;
        edits.sort_by_key(|edit| edit.bytes.start);
        // Edits of one place are alternatives.
        edits.dedup_by(|later, earlier| {
            later.bytes == earlier.bytes || later.bytes.start < earlier.bytes.end
        });
        (!edits.is_empty()).then_some(edits)
    }
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    is_primary: bool,
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    line_start: usize,
    column_start: usize,
    text: Vec<SpanLine>,
    expansion: Option<Box<Expansion>>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
}

/// The call of the macro that a span is in.
#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// For a span in a library's macro, such as `format!`, the code that calls the macro.
    fn outside_libraries(self) -> Span {
        match self.expansion {
            Some(call) if Path::new(&self.file_name).has_root() => call.span.outside_libraries(),
            _ => self,
        }
    }
}

#[derive(Deserialize)]
struct SpanLine {
    text: String,
    /// A column, counting from 1.
    highlight_start: usize,
}

impl From<Json> for Diagnostic {
    fn from(json: Json) -> Diagnostic {
        // This is the span that the arrow in the text points at.
        let spans = json.spans.into_iter().filter(|span| span.is_primary);
        let span = spans
            .map(Span::outside_libraries)
            .min_by_key(|span| (span.line_start, span.column_start));
        let source = span
            .as_ref()
            .and_then(|span| span.text.first())
            .map(|line| {
                let before = line.highlight_start.saturating_sub(1);
                line.text.chars().skip(before).collect()
            });
        let suggestion = json.children.into_iter().find_map(Child::suggestion);
        Diagnostic {
            level: json.level,
            text: json.rendered.unwrap_or_default().trim_end().to_owned(),
            summary: json.message,
            code: json.code.map(|code| code.code),
            place: span.map(|span| (span.file_name, span.line_start)),
            source: source.unwrap_or_default(),
            suggestion: suggestion.unwrap_or_default(),
        }
    }
}
