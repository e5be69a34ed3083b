//! Fill in `warm`. It adds 1 to the `cracks` of an ice block, and does nothing to a wooden block.
//! Use `if let`, and not `match`.
//!
//! `&mut Block` is a *mutable reference*: it lets the function change the caller's block, as
//! `&mut self` does in a method. The name `cracks` in your pattern will be a mutable reference too.
//! Write `*cracks` to reach the number itself.

#[derive(Debug, PartialEq)]
enum Block {
    Wood,
    Ice { cracks: u32 },
}

fn warm(block: &mut Block) {
    if let Block::Ice { cracks } = block {
        *cracks += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ice_gains_a_crack_each_time() {
        let mut block = Block::Ice { cracks: 0 };
        warm(&mut block);
        assert_eq!(block, Block::Ice { cracks: 1 });
        warm(&mut block);
        assert_eq!(block, Block::Ice { cracks: 2 });
    }

    #[test]
    fn wood_does_not_change() {
        let mut block = Block::Wood;
        warm(&mut block);
        assert_eq!(block, Block::Wood);
    }
}
