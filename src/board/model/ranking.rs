//! Putting options in order by several criteria, where floats that are all but equal tie.

/// How far above `value` another may lie and still tie with it. The loss of a tie is paid at every
/// visit to its square, so it stops growing with the game, until rounding forces it to.
pub fn tie(value: f64) -> f64 {
    (1e-9 * value.abs()).min(5e-8 + 1e-14 * value.abs())
}

/// Whether `value` is lower than `other` by more than a tie.
pub fn beats(value: f64, other: f64) -> bool {
    other > value + tie(value)
}

/// Sorts from the best, which is the lowest. Only those that tie in one criterion go on to the
/// next, and the last ties go by the options' own order.
pub fn rank<T: Ord, const N: usize>(options: &mut [([f64; N], T)]) {
    rank_from(0, options);
}

/// The first after [`rank`], which is spared where one option is clearly the best.
#[inline]
pub fn best<T: Ord + Copy, const N: usize>(options: &mut [([f64; N], T)]) -> ([f64; N], T) {
    let least = options.iter().map(|(values, _)| values[0]).fold(f64::INFINITY, f64::min);
    let mut ties = options.iter().filter(|(values, _)| !beats(least, values[0]));
    if let (Some(&only), None) = (ties.next(), ties.next()) {
        return only;
    }
    rank(options);
    options[0]
}

/// A comparison with a tolerance is no order, so each group is measured from its own best.
fn rank_from<T: Ord, const N: usize>(criterion: usize, mut options: &mut [([f64; N], T)]) {
    if criterion == N {
        return options.sort_unstable_by(|(_, one), (_, other)| one.cmp(other));
    }
    options.sort_unstable_by(|(one, _), (other, _)| one[criterion].total_cmp(&other[criterion]));
    while let [(best, _), _, ..] = options {
        let best = best[criterion];
        let ties = options.partition_point(|(values, _)| !beats(best, values[criterion]));
        let (group, worse) = options.split_at_mut(ties.max(1));
        rank_from(criterion + 1, group);
        options = worse;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_measured_from_the_best_of_its_group() {
        let mut options = [
            ([1.0 + 1.2e-9, 1.0], 'c'),
            ([1.0, 3.0], 'a'),
            ([1.0 + 0.6e-9, 2.0], 'b'),
            ([1.0, 2.0], 'd'),
        ];
        rank(&mut options);
        assert_eq!(options.map(|(_, name)| name), ['b', 'd', 'a', 'c']);
    }
}
