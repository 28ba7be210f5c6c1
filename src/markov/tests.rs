//! A hand-written chain, and the solvers against one another.

use std::sync::Arc;

use dashu_ratio::RBig;
use proptest::prelude::*;

use super::solve::Solver;
use super::*;

#[track_caller]
pub fn assert_near(ours: f64, expected: f64, tolerance: f64) {
    assert!(
        (ours - expected).abs() <= tolerance * expected.abs().max(1.0),
        "{ours} is not {expected}"
    );
}

pub fn float(fraction: &RBig) -> f64 {
    fraction.to_f64().value()
}

pub fn moment(probabilities: &[f64], power: i32) -> f64 {
    probabilities.iter().zip(1..).map(|(chance, count)| chance * f64::from(count).powi(power)).sum()
}

/// Each row lists where a link leads, its share and its time. The empty rows, which absorb, come last.
fn chain(rows: &[Vec<(usize, u32, u8)>]) -> Arc<AbsorbingChain> {
    let law = |row: &Vec<(_, u32, _)>| Law::new(row.iter().map(|link| link.1.into()).collect());
    let live: Vec<_> = rows.iter().map(|row| !row.is_empty()).collect();
    let fill = |from: StateId, row: &mut [Link]| {
        for (link, &(to, _, time)) in row.iter_mut().zip(&rows[from]) {
            *link = Link::new(StateId::new(to), time);
        }
    };
    let laws = rows.iter().filter(|row| !row.is_empty()).map(law).collect();
    Arc::new(AbsorbingChain::new(laws, live, StateId::index, fill))
}

#[test]
fn a_hand_written_matrix_is_solved_in_floats_and_in_fractions() {
    // P has the rows (0, 1/2, 1/2, 0), (1/7, 2/7, 0, 4/7), and two that absorb. By hand:
    // m0 = 1 + m1/2 and 5·m1 = 7 + m0; h0 = h1/2 and 5·h1 = 4 + h0; t0 = 2 + t1/2 and 5·t1 = 6 + t0.
    let chain =
        chain(&[vec![(1, 1, 3), (2, 1, 1)], vec![(0, 1, 0), (1, 2, 1), (3, 4, 1)], vec![], vec![]]);
    let [first, last] = [0, 3].map(StateId::new);
    let solution = Solution::new(chain.clone()).unwrap();
    let exact = Exact::new(&chain, 1).unwrap();
    let answers = [
        ("17/9", solution.means(Clock::Steps)[first], exact.means(Clock::Steps)),
        ("26/9", solution.means(Clock::Time)[first], exact.means(Clock::Time)),
        (
            "4/9",
            solution.endings(|end| end == last).unwrap()[first],
            exact.endings(|end| end == last),
        ),
    ];
    for (by_hand, floating, fractions) in answers {
        let fraction = fractions.unwrap().get(first);
        assert_eq!(fraction.to_string(), by_hand);
        assert_near(floating, float(&fraction), 1e-15);
    }
    let times = chain.exact_distribution(first, Clock::Time, 4, None).unwrap();
    assert_eq!(crate::base::text::joined(times, " "), "1/2 0 0 9/28");
    assert_eq!(chain.exact_spread(first, 2).unwrap().get(last).to_string(), "2/7");
}

#[test]
fn states_that_never_end_absorb() {
    let chain = chain(&[vec![(1, 1, 2), (3, 2, 1)], vec![(2, 1, 1)], vec![(1, 1, 1)], vec![]]);
    assert_eq!(chain.live_states().collect::<Vec<_>>(), [StateId::new(0)]);
    assert_eq!(Solution::new(chain).unwrap().means(Clock::Time), [1.0, 0.0, 0.0, 0.0]);
}

/// Every route gives the same means, from every state.
#[track_caller]
pub fn assert_solvers_agree(chain: &Arc<AbsorbingChain>) {
    let [direct, iterative] = [Solver::direct(chain).unwrap(), Solver::iterative(chain).unwrap()]
        .map(|solver| Solution::with(solver, chain.clone()).unwrap());
    for clock in [Clock::Steps, Clock::Time] {
        for (ours, expected) in iterative.means(clock).iter().zip(direct.means(clock)) {
            assert_near(*ours, *expected, 1e-8);
        }
    }
    let last = chain.states().next_back();
    let [ours, expected] =
        [iterative, direct].map(|one| one.endings(|end| Some(end) == last).unwrap());
    for (ours, expected) in ours.iter().zip(expected) {
        assert_near(*ours, expected, 1e-8);
    }
}

proptest! {
    #![proptest_config(crate::board::arbitrary::seeded(150))]

    #[test]
    fn rows_of_their_own_agree_by_every_route(
        rows in prop::collection::vec(prop::collection::vec((0..10_usize, 1..9_u32, 0..5_u8), 1..5), 8),
    ) {
        let chain = chain(&[rows, vec![vec![]; 2]].concat());
        let from = StateId::new(0);
        prop_assume!(chain.is_live(from));
        assert_solvers_agree(&chain);
        let solution = Solution::new(chain.clone()).unwrap();
        let exact = Exact::new(&chain, 1).unwrap();
        for clock in [Clock::Steps, Clock::Time] {
            let means = exact.means(clock).unwrap();
            let chances = solution.distribution(from, clock, Until::Remaining(1e-16), &Effort::default()).unwrap().probabilities;
            assert_near(solution.means(clock)[from], float(&means.get(from)), 1e-12);
            assert_near(moment(&chances, 1), float(&means.get(from)), 1e-9);
            assert_near(solution.variance(from, clock).unwrap(), float(&exact.variance(from, clock, &means).unwrap()), 1e-10);
            prop_assert_eq!(chain.shortest(from, clock) as usize, 1 + chances.iter().position(|&chance| chance > 0.0).unwrap());
            for (chance, fraction) in chances.iter().zip(chain.exact_distribution(from, clock, 9, None).unwrap()) {
                assert_near(*chance, float(&fraction), 1e-12);
            }
        }
    }
}
