//! Fill in `count_down`, which is called once in each tick. It subtracts 1 from the caller's
//! `ticks_left`. If that number is already zero, it must stay at zero.

fn count_down(ticks_left: &mut u32) {
    if *ticks_left > 0 {
        *ticks_left -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_subtracts_one() {
        let mut ticks_left = 5;
        count_down(&mut ticks_left);
        assert_eq!(ticks_left, 4);
    }

    #[test]
    fn it_stops_at_zero() {
        let mut ticks_left = 1;
        count_down(&mut ticks_left);
        count_down(&mut ticks_left);
        assert_eq!(ticks_left, 0);
    }
}
