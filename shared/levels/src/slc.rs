//! Reading an `.slc` collection, which is XML: each `<Level>` holds an `<L>` for each row.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::collection::{Collection, tidy};
use crate::error::Error;
use crate::level::{Level, Squares};

/// Any kind of error. quick-xml has several, and all that we do with them is print them.
type AnyError = Box<dyn std::error::Error>;

#[derive(Default)]
struct Slc {
    collection: Collection,
    line: usize,
    /// How many tags are open.
    depth: usize,
    /// The text since the last tag opened.
    text: String,
    /// The level being read.
    rows: String,
    title: String,
    author: String,
    first_line: usize,
}

pub(crate) fn read_levels(text: &str) -> Result<Collection, Error> {
    let mut slc = Slc {
        line: 1,
        ..Slc::default()
    };
    match slc.read(text) {
        Ok(()) => Ok(slc.collection),
        Err(error) => Err(Error::Xml {
            line: slc.line,
            cause: error.to_string(),
        }),
    }
}

impl Slc {
    fn read(&mut self, text: &str) -> Result<(), AnyError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event()? {
                Event::Start(tag) => self.open(&tag)?,
                Event::End(tag) => self.close(&tag)?,
                Event::Text(words) => self.text.push_str(&words),
                Event::CData(words) => self.text.push_str(&words),
                Event::GeneralRef(name) => self.text.push_str(&unescape(&format!("&{};", &*name))?),
                // An entity can be made of ten others, each made of ten more, without end.
                Event::DocType(rules) if rules.contains("<!ENTITY") => {
                    return Err("it defines XML entities, which are not allowed".into());
                }
                Event::Eof if self.depth > 0 => return Err("the file is cut short".into()),
                Event::Eof => return Ok(()),
                _ => {}
            }
            let passed = &text.as_bytes()[start..reader.buffer_position() as usize];
            self.line += passed.iter().filter(|byte| **byte == b'\n').count();
        }
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), AnyError> {
        self.depth += 1;
        self.text.clear();
        match tag.local_name().as_ref() {
            "LevelCollection" => self.collection.author = attribute(tag, "Copyright")?,
            "Level" => {
                self.title = attribute(tag, "Id")?;
                self.author = attribute(tag, "Copyright")?;
                self.first_line = self.line;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, tag: &str) -> Result<(), AnyError> {
        self.depth -= 1;
        let text = std::mem::take(&mut self.text);
        match tag {
            "Title" if self.depth == 1 => self.collection.title = tidy(&text),
            "L" => {
                self.rows.push_str(text.trim_end());
                self.rows.push('\n');
            }
            "Level" => {
                let rows = std::mem::take(&mut self.rows);
                let mut level = Level::new(self.first_line, Squares::Letters(rows));
                level.title = std::mem::take(&mut self.title);
                level.author = std::mem::take(&mut self.author);
                self.collection.add(level)?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<String, AnyError> {
    match tag.try_get_attribute(name)? {
        Some(found) => Ok(tidy(&found.normalized_value(XmlVersion::Implicit1_0)?)),
        None => Ok(String::new()),
    }
}
