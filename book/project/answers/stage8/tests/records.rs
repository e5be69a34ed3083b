use warehouse::records::Records;
use warehouse::table;

const TWO_RECORDS: &str = r#"{
    "The long hall": { "name": "Ada", "moves": 120, "pushes": 31 },
    "Corner": { "name": "Chloë", "moves": 5, "pushes": 2 }
}"#;

#[test]
fn the_columns_line_up() {
    let records = Records::from_json(TWO_RECORDS).unwrap();
    insta::assert_snapshot!(table::draw(&records));
}

#[test]
fn saved_records_load_again() {
    let records = Records::from_json(TWO_RECORDS).unwrap();
    assert_eq!(Records::from_json(&records.to_json()), Some(records));
}

#[test]
fn a_record_needs_a_score() {
    assert_eq!(Records::from_json(r#"{"Corner": {"name": "Ada"}}"#), None);
}
