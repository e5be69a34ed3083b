//! A bomb has a fuse. Each call of `burn` should take one tick from the fuse, until no ticks are
//! left. The method does not compile.
//!
//! Fix it. The body of `burn` is already right.

struct Fuse {
    ticks_left: u32,
}

impl Fuse {
    fn burn(&self) {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fuse_burns_down_and_stops_at_zero() {
        let mut fuse = Fuse { ticks_left: 2 };
        fuse.burn();
        assert_eq!(fuse.ticks_left, 1);
        fuse.burn();
        fuse.burn();
        assert_eq!(fuse.ticks_left, 0);
    }
}
