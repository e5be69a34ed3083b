//! Lays out the records in columns.

use crate::records::Records;

pub fn draw(records: &Records) -> String {
    if records.by_title.is_empty() {
        return "no records yet\n".to_string();
    }
    let mut title_width = "level".len();
    let mut name_width = "name".len();
    for (title, record) in &records.by_title {
        // `len` would count bytes, and a letter such as ë has two.
        title_width = title_width.max(title.chars().count());
        name_width = name_width.max(record.name.chars().count());
    }
    let mut text = format!(
        "{:title_width$}  {:name_width$}  moves  pushes\n",
        "level", "name"
    );
    for (title, record) in &records.by_title {
        text += &format!(
            "{title:title_width$}  {:name_width$}  {:>5}  {:>6}\n",
            record.name, record.score.moves, record.score.pushes
        );
    }
    text
}
