use grid_games_assets::sokoban::LEVELS;

#[test]
fn each_level_is_solved_by_its_solution() {
    let levels: Vec<[[Vec<u8>; 11]; 20]> = serde_json::from_str(LEVELS).unwrap();
    let text = std::fs::read_to_string(crate::path("sokoban/levels.txt")).unwrap();
    let solutions: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("Solution: "))
        .collect();
    assert!(levels.len() >= 12);
    assert_eq!(levels.len(), solutions.len());

    for (number, (map, solution)) in (1..).zip(levels.iter().zip(solutions)) {
        let squares = || (0..20).flat_map(|x| (0..11).map(move |y| (x, y)));
        let marker = |(x, y): (usize, usize)| map[x][y].get(1).copied().unwrap_or(0);
        let ground = |(x, y): (usize, usize)| map[x][y][0];
        let mut player = squares().find(|&at| marker(at) == 55).unwrap();
        let mut crates: Vec<_> = squares()
            .filter(|&at| matches!(marker(at), 1..=10))
            .collect();
        let solved = |crates: &[_]| crates.iter().all(|&at| ground(at) == 87);

        for letter in solution.chars() {
            assert!(!solved(&crates), "level {number} is solved early");
            player = next(player, letter);
            assert!(matches!(ground(player), 76 | 87), "level {number}");
            let pushed = crates.iter().position(|&at| at == player);
            assert_eq!(pushed.is_some(), letter.is_uppercase(), "level {number}");
            if let Some(index) = pushed {
                let beyond = next(player, letter);
                assert!(matches!(ground(beyond), 76 | 87), "level {number}");
                assert!(!crates.contains(&beyond), "level {number}");
                crates[index] = beyond;
            }
        }
        assert!(solved(&crates), "level {number} is not solved");
    }
}

fn next((x, y): (usize, usize), letter: char) -> (usize, usize) {
    match letter.to_ascii_lowercase() {
        'l' => (x - 1, y),
        'u' => (x, y - 1),
        'r' => (x + 1, y),
        'd' => (x, y + 1),
        _ => panic!("`{letter}` is not a move"),
    }
}
