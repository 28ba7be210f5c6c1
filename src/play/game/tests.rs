use std::sync::Arc;

use proptest::prelude::*;

use super::awards::{Award, awards};
use super::news::News;
use super::player::signs;
use super::*;
use crate::board::arbitrary::{board, boards, seeded};

fn game_on(board: &Board, players: usize) -> Game {
    let players = (0..players).map(|seat| Player::new(seat, "", false)).collect();
    Game::between(Arc::clone(Odds::new(board).unwrap().model()), players, 7)
}

fn scripted(description: &str, players: usize, faces: &[Face]) -> Game {
    let mut game = game_on(&board(description), players);
    game.give(faces).unwrap();
    game.seek(faces.len() as u64);
    game
}

#[test]
fn a_piece_shows_an_initial_and_a_second_letter_where_it_clashes() {
    let cases = [
        ("Ada,ben,élise", "A B É"),
        ("Mia,Ada,Mum", "Mi A Mu"),
        ("Ada,Ben,Bea", "A Bn Ba"),
        ("Sam A.,Sam B.,Al,Alex", "SA SB Al Ae"),
        ("Ben,Bot", "B Bo"),
        ("Bot 3,Ada,Bot 2", "B3 A B2"),
        ("日本,42,Player 1,Player 2,A,A", "1 2 P1 P2 5 6"),
    ];
    for (names, wanted) in cases {
        let player = |name: &str| Player::new(0, name, name.starts_with("Bot"));
        let players: Vec<_> = names.split(',').map(player).collect();
        assert_eq!(
            crate::base::text::joined(signs(&players, |sign| sign != '日'), " "),
            wanted,
            "{names}"
        );
    }
}

#[test]
fn each_kind_of_news_is_called_out() {
    use News::*;
    let cases: [(&str, &[Face], &[News]); 13] = [
        ("blank", &[3], &[]),
        ("classic", &[1], &[Ladder { to: 38 }]),
        ("classic", &[4, 2, 2], &[Snake { to: 6 }]),
        ("classic", &[4, 4, 2], &[Snake { to: 6 }, Lead(1)]),
        ("blank", &[1, 3, 4], &[Lead(0)]),
        ("blank bump=on", &[3, 3], &[Bump(vec![0])]),
        ("blank miss_turn=2", &[2], &[MissTurns(1)]),
        ("blank goal=7", &[5, 1, 4], &[TooFar(2)]),
        ("blank goal=7 overshoot=bounce", &[5, 1, 5], &[TooFar(3)]),
        ("blank goal=7", &[6], &[OneShort]),
        ("blank lose=2", &[2], &[Out]),
        ("blank again=6 third_again=restart", &[6, 6, 6], &[Restart]),
        ("blank goal=7 add=3:7", &[3], &[]),
    ];
    for (description, faces, wanted) in cases {
        let mut game = scripted(description, 2, faces);
        game.seek(faces.len() as u64 - 1);
        let before = game.now.clone();
        let made = game.advance().unwrap();
        assert_eq!(News::of(game.board(), &before, &made, &game.now), wanted, "{description}");
    }
}

#[test]
fn awards_follow_what_happened() {
    use Award::*;
    let cases: [(&str, &[Face], &[Award]); 7] = [
        (
            "blank goal=20 add=1:15 add=17:3",
            &[1, 6, 2, 6, 1, 6, 1, 2],
            &[MostSnakes(1), Comeback(15)],
        ),
        ("blank goal=9 add=1:5 add=2:4", &[1, 2, 4], &[LongestLadder(4), Climber(1)]),
        ("blank goal=9 add=1:5 add=8:2", &[1, 1, 4], &[SnakeDodger(2), SnakeDodger(1)]),
        ("blank goal=30 bump=on", &[1, 1], &[MostBumped(1), MostBumps(1)]),
        ("blank goal=4 miss_turn=1", &[6, 1, 4], &[MostOvershoots(1), MostMissedTurns(1)]),
        ("blank goal=12", &[5, 1, 1, 6, 6], &[Explorer(12), Explorer(7)]),
        ("blank goal=6", &[2, 6], &[Explorer(2), Comeback(2), Patient]),
    ];
    for (description, faces, wanted) in cases {
        assert_eq!(awards(&scripted(description, wanted.len(), faces)), wanted, "{description}");
    }
}

#[test]
fn standings_put_home_first_and_out_last_and_share_a_tie() {
    let game = scripted("blank goal=6 lose=5", 5, &[5, 2, 3, 2, 6]);
    assert_eq!(game.now.standings(), [(1, 4), (2, 2), (3, 1), (3, 3), (5, 0)]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_count_in_an_award_is_the_count_in_the_history(board in boards(), players in 1..=8_usize) {
        let mut game = game_on(&board, players);
        game.seek(300);
        let snakes = |seat| {
            let own = game.history(0).filter(|made| made.seat == seat);
            own.flat_map(|made| made.step.rides(&board)).filter(|jump| jump.to < jump.from).count() as u64
        };
        for (seat, award) in awards(&game).into_iter().enumerate() {
            match award {
                Award::MostSnakes(count) => {
                    prop_assert_eq!(snakes(seat), count);
                    prop_assert!((0..players).all(|other| other == seat || snakes(other) < count));
                }
                Award::SnakeDodger(_) => prop_assert_eq!(snakes(seat), 0),
                _ => {}
            }
        }
    }
}
