//! A `Screen` takes more than 200 bytes of memory, even when it is only the menu.
//!
//! Use a `Box`, so that a `Screen` takes 16 bytes or fewer. Leave `Board` as it is.

struct Board {
    squares: [bool; 200],
}

enum Screen {
    Menu,
    Playing(Box<Board>),
}

fn start(board: Board) -> Screen {
    Screen::Playing(Box::new(board))
}

fn blocks(screen: &Screen) -> usize {
    match screen {
        Screen::Menu => 0,
        Screen::Playing(board) => board.squares.iter().filter(|it| **it).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_is_small() {
        let bytes = size_of::<Screen>();
        assert!(bytes <= 16, "a Screen takes {bytes} bytes");
    }

    #[test]
    fn it_still_holds_the_board() {
        let squares = [true; 200];
        assert_eq!(blocks(&start(Board { squares })), 200);
        assert_eq!(blocks(&Screen::Menu), 0);
    }
}
