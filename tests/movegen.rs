//! Move generation against published counts, an independent generator, and itself.

mod common;

use common::{MOST_MOVES, QUEENS_ALL_ROUND, data_text, game, random_game};
use tabiya::internals::chess::movegen::Stage;
use tabiya::internals::chess::{MoveList, Position, exchange, perft};
use tabiya::internals::cpu::{Cpu, Scalar};
use tabiya::internals::notation::{coordinate, fen, san};
use tabiya::{Game, Outcome, Rules};

/// Every published count as (FEN, depth, leaves).
fn published_counts() -> Vec<(String, u32, u64)> {
    let mut counts = Vec::new();
    for line in (data_text("perft/standard.epd") + "\n" + &data_text("perft/fischer.epd")).lines() {
        let mut fields = line.split(';');
        let fen = fields.next().unwrap();
        for (depth, leaves) in fields.map(|field| field.trim()[1..].split_once(' ').unwrap()) {
            counts.push((fen.to_string(), depth.parse().unwrap(), leaves.parse().unwrap()));
        }
    }
    let mut fen = "";
    for line in (data_text("perft/tricky.perft") + "\n" + &data_text("perft/tricky_shakmaty.perft")).lines() {
        fen = line.strip_prefix("epd ").unwrap_or(fen);
        if let Some((depth, leaves)) = line.strip_prefix("perft ").and_then(|rest| rest.split_once(' ')) {
            counts.push((fen.to_string(), depth.parse().unwrap(), leaves.trim().parse().unwrap()));
        }
    }
    counts
}

fn check_counts(cpu: Cpu, most_leaves: u64) {
    let mut counts = published_counts();
    counts.retain(|count| count.2 <= most_leaves);
    assert!(counts.len() > 3000);
    for (fen, depth, leaves) in &counts {
        let game = Game::from_fen(fen, Rules::CHESS960).unwrap();
        assert_eq!(perft(cpu, game.position(), *depth), *leaves, "{fen} at depth {depth} on {cpu:?}");
    }
    println!("{} counts, {} leaves", counts.len(), counts.iter().map(|count| count.2).sum::<u64>());
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn shallow_published_counts_on_every_tier() {
    Cpu::available().for_each(|cpu| check_counts(cpu, 100_000));
    check_counts(Cpu::best(), 2_000_000);
}

#[test]
#[ignore = "takes minutes; `make perft-deep` runs it"]
fn slow_every_published_count() {
    check_counts(Cpu::best(), u64::MAX);
}

#[test]
fn well_known_counts() {
    assert_eq!(Game::new().perft(5), Ok(4_865_609));
    assert_eq!(game(common::KIWIPETE).perft(4), Ok(4_085_603));
    assert_eq!(game(MOST_MOVES).legal_moves().len(), 218);
    assert!(game(QUEENS_ALL_ROUND).legal_moves().len() > 256);
}

#[test]
fn random_games_agree_with_cozy_chess() {
    for seed in 0..400 {
        let game = random_game(seed, 300);
        let mut oracle =
            cozy_chess::Board::from_fen(&fen::write(&game.positions()[0], fen::CastlingStyle::Files), true)
                .unwrap();
        for (position, &played) in game.positions().iter().zip(game.moves()) {
            let mut expected = Vec::new();
            oracle.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let mut ours: Vec<_> =
                position.legal_moves().iter().map(|&mv| coordinate::write(mv, true)).collect();
            ours.sort();
            expected.sort();
            assert_eq!(ours, expected, "{oracle:#}");
            // Reading the oracle's FEN rebuilds the keys, pins and rights that we kept move by move.
            assert_eq!(&fen::parse(&format!("{oracle:#}"), Rules::CHESS960).unwrap().0, position);
            oracle.play(coordinate::write(played, true).parse().unwrap());
        }
        assert_eq!(
            game.outcome() == Some(Outcome::Checkmate),
            oracle.status() == cozy_chess::GameStatus::Won
        );
    }
}

fn random_positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| random_game(seed, 200).positions().to_vec())
}

#[test]
fn the_stages_divide_the_moves_into_noisy_and_quiet() {
    for position in random_positions(100) {
        for (stage, noisy) in [(Stage::Noisy, true), (Stage::Quiet, false)] {
            let mut moves = MoveList::new();
            position.generate(Scalar, stage, &mut moves);
            let all = position.legal_moves();
            assert_eq!(moves.len(), all.iter().filter(|&&mv| position.is_noisy(mv) == noisy).count());
            assert!(moves.iter().all(|mv| all.contains(mv) && position.is_noisy(*mv) == noisy));
        }
    }
}

#[test]
fn moves_of_other_positions_are_legal_only_if_generated() {
    let positions: Vec<_> = random_positions(100).collect();
    for (index, position) in positions.iter().enumerate() {
        let legal = position.legal_moves();
        for other in [0, 1, 2, 4, 10, 401] {
            for mv in positions[(index + other) % positions.len()].legal_moves().iter() {
                assert_eq!(position.is_legal(Scalar, *mv), legal.contains(mv), "{mv:?} in {position:?}");
            }
        }
    }
}

#[test]
fn the_exchange_threshold_agrees_with_the_exchange_value() {
    for position in random_positions(100) {
        for &mv in position.legal_moves().iter() {
            let value = exchange::evaluate(Scalar, &position, mv);
            assert!(exchange::reaches(Scalar, &position, mv, value), "{mv:?} in {position:?}");
            assert!(!exchange::reaches(Scalar, &position, mv, value + 1), "{mv:?} in {position:?}");
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn published_exchange_values() {
    let text = data_text("tactics/see.epd");
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(';').map(str::trim).collect()).collect();
    assert!(rows.len() > 60);
    let differing = rows.iter().filter(|row| {
        let position = game(row[0]).position().clone();
        // One row leaves open which of two knights captures.
        let from_any_file = ('a'..='h').map(|file| format!("{}{file}{}", &row[1][..1], &row[1][1..]));
        let mv = [row[1].to_string()]
            .into_iter()
            .chain(from_any_file)
            .find_map(|text| san::parse(&position, &text).ok());
        exchange::evaluate(Scalar, &position, mv.unwrap()).to_string() != row[2]
    });
    // There the published value has the bishop recapture, where ours has the pawn, which promotes.
    let differing: Vec<_> = differing.map(|row| (row[0].split(' ').next().unwrap(), row[1])).collect();
    assert_eq!(differing, [("8/8/8/1k6/6b1/4N3/2p3K1/3n4", "Nxd1")]);
}
