//! Work that a group hands in.

use grid_games_marking::download::System;
use grid_games_marking::gradebook::Match;

use crate::uploads::{CANVAS, Sent, entry, list, matches, owner};
use crate::{Folder, has};

#[test]
fn a_moodle_groups_number_is_never_taken_for_a_students() {
    let headings = [
        "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,x,y,z",
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,x,y,z",
    ];
    let groups = [
        "Team A", "1.11", "11.1", "Team A", "R&D_2", "Twin", "Twin", "Idle",
    ];
    let owners = [
        ("Team A", "7"),
        ("1.11", "1"),
        ("11.1", "40"),
        ("Ramp;D 2", "41"),
        ("Twin", "42"),
        ("Twin", "43"),
        ("Another class", "2"),
    ];
    let owners = owners.map(|(name, id)| owner(System::Moodle, name, id));
    for headings in headings {
        let row = |(n, group)| format!("\nTeilnehmer/in{n},Student {n},{n}@x,x,{group},,10,Ja,-,-");
        let rows = groups.iter().enumerate().map(row);
        let list = list(&(headings.to_owned() + &String::from_iter(rows)));
        let wanted = [
            Match::Students(vec![0, 3]),
            Match::Students(vec![1]),
            Match::Students(vec![2]),
            Match::Students(vec![4]),
            Match::Ambiguous(vec![5, 6]),
            Match::Ambiguous(vec![5, 6]),
            Match::NoOne,
        ];
        assert_eq!(matches(&owners, &list), wanted);
        assert_eq!(matches(&owners[6..], &list), [Match::Ambiguous(vec![2])]);
        let older = [owner(System::Moodle, "Team A-Student 3", "3")];
        assert_eq!(matches(&older, &list), [Match::Students(vec![3])]);

        let mut entries = Vec::from_iter((0..8).map(|n| entry(Some(1.0)).filter(|_| n < 5)));
        let sent = Sent::new(&list, &owners, &entries);
        assert_eq!(
            sent.file_names(),
            ["Team A_7", "111_1", "111_40", "RampD 2_41"]
        );
        assert_eq!(sent.files[0].1, "Team A\nShare: Some(1.0)");
        assert_eq!(
            Sent::new(&list, &older, &entries).file_names()[3],
            "Student 3_3"
        );

        entries[3] = entry(Some(0.5));
        let sent = Sent::new(&list, &owners, &entries);
        assert_eq!(sent.file_names()[0], "111_1", "the members' marks differ");
        has(&sent.advice, "if you want to: Student 0; Student 3\n");
    }
}

#[test]
fn canvass_groups_get_their_members_from_its_list_of_groups() {
    let owners = [
        owner(System::Canvas, "111", "101"),
        owner(System::Canvas, "111", "102"),
    ];
    let entries = [entry(Some(1.0)), entry(Some(0.5)), None];
    let sent = Sent::new(&list(CANVAS), &owners, &entries);
    assert_eq!(
        sent.column(4),
        ["10", "10", "5"],
        "no row may undo a group's mark"
    );
    has(
        &sent.advice,
        "Add --groups to name the members of: 111; 111\n",
    );

    let folder = Folder::new();
    let roster = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n\
                  A,101,9,a,9X,1.11,5\nB,102,8,b,9X,11.1,6\nC,103,7,c,9X,1.11,5\n";
    folder.write("groups.csv", roster);
    folder.write("other.csv", "name\nA\n");
    let with = |name| list(CANVAS).with_groups(Some(&folder.path(name)));
    let list = with("groups.csv").unwrap();
    let wanted = [Match::Students(vec![0, 2]), Match::Students(vec![1])];
    assert_eq!(matches(&owners, &list), wanted);
    assert!(
        !Sent::new(&list, &owners, &entries)
            .advice
            .contains("--groups")
    );
    has(
        &with("other.csv").err().unwrap().to_string(),
        "`group_name`",
    );
}
