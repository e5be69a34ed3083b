//! Medians and percentiles of repeated measurements.

use anyhow::Result;

/// The least value that this fraction of the values are at or under.
pub fn percentile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let rank = (values.len() as f64 * fraction).ceil() as usize;
    values[rank - 1]
}

pub fn median(values: Vec<f64>) -> f64 {
    percentile(values, 0.5)
}

/// Measures one thing `runs` times, and returns the median.
pub fn median_of(runs: usize, mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let values = (0..runs).map(|_| measure()).collect::<Result<_>>()?;
    Ok(median(values))
}

/// Measures two subjects by turns, `runs` times each, and returns the median of each.
///
/// Taking turns makes any other load on the machine fall on both alike.
pub fn interleaved_medians<T: Copy>(
    runs: usize,
    [first, second]: [T; 2],
    mut measure: impl FnMut(T) -> Result<f64>,
) -> Result<[f64; 2]> {
    let mut first_values = Vec::new();
    let mut second_values = Vec::new();
    for _ in 0..runs {
        first_values.push(measure(first)?);
        second_values.push(measure(second)?);
    }
    Ok([median(first_values), median(second_values)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let values = (1..=200).rev().map(f64::from).collect();
        assert_eq!(percentile(values, 0.99), 198.0);
        assert_eq!(median(vec![9.0, 1.0, 4.0]), 4.0);
    }
}
