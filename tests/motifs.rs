//! The motifs of a line: examples, near misses, the truth of every claim, and Lichess's themes.

mod common;

use std::collections::BTreeMap;

use common::{KIWIPETE, MOST_MOVES, data_text, game, random_game};
use cozy_chess as cozy;
use tabiya::{ErrorKind, Game, Motif, MotifKind, Move, Piece, Rules, Square};

fn line_of(game: &Game, text: &str) -> Vec<Move> {
    let mut end = game.clone();
    end.play_moves(text).unwrap();
    end.moves()[game.moves().len()..].to_vec()
}

/// The motifs as text, such as `fork 0 Nc7 ke8 ra8`: the name, the ply, the actor and the targets.
fn described(game: &Game, text: &str) -> String {
    let line = line_of(game, text);
    let describe = |motif: &Motif| {
        check_claim(game, &line, motif);
        let pieces = [&[motif.actor], &motif.targets[..]].concat();
        let pieces: Vec<_> =
            pieces.iter().map(|(piece, square)| format!("{}{square}", piece.letter())).collect();
        format!("{} {} {}", motif.name(), motif.ply, pieces.join(" "))
    };
    game.motifs(&line).unwrap().iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check(fen: &str, line: &str, expected: &str) {
    assert_eq!(described(&game(fen), line), expected, "{fen}: {line}");
}

#[test]
fn forks() {
    let fen = "r3k3/8/8/3N4/8/8/7P/4K3 w";
    check(fen, "Nc7+ Kd7 Nxa8", "fork 0 Nc7 ke8 ra8");
    check(fen, "Nc7+ Kd7", "fork 0 Nc7 ke8 ra8");
    check(fen, "Nc7+ Kd7 Nb5", "");
    check("7k/8/2n1r3/8/3P4/8/8/3R3K w", "d5 Rd6 Kg2 Kg7 Kg3 Kg6", "");
    check("7k/8/2n1r3/8/3P4/8/8/3R3K w", "d5 Re7 dxc6", "fork 0 Pd5 re6 nc6");
    check("8/2q1P1k1/8/8/8/8/7P/7K w", "e8=N+ Kf8 Nxc7", "fork 0 Ne8 kg7 qc7");
    // The bishop could have taken the knight.
    check("r3k3/8/8/b2N4/8/8/7P/5K2 w", "Nc7+ Kd7 Nxa8", "");
}

#[test]
fn pins() {
    check("4k3/8/8/4q3/8/8/5K2/R7 w", "Re1 Kd7 Rxe5", "pin 0 Re1 qe5 ke8");
    check("4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f4 Kd7 fxe5", "pin 0 Re1 ne5 ke8");
    check("4q2k/8/3p4/4n3/8/8/5P2/3KR3 w", "f4 Kg7 fxe5", "pin 0 Re1 ne5 qe8");
    check("6k1/5p2/6p1/7p/8/8/8/3Q2RK w", "Qxh5", "pin 0 Rg1 pg6 kg8");
    // The pin ends in a trade.
    check("4k3/3p4/2n5/8/8/8/8/4KB2 w", "Bb5 Ke7 Bxc6 dxc6", "");
}

#[test]
fn skewers() {
    check("4q3/8/8/4k3/8/8/8/R5K1 w", "Re1+ Kd5 Rxe8", "skewer 0 Re1 ke5 qe8");
    // The king steps back to defend the rook.
    check("8/4r3/8/4k3/8/8/8/R5K1 w", "Re1+ Kd6 Rxe7 Kxe7", "");
}

#[test]
fn discovered_attacks_and_double_checks() {
    check("3q2k1/8/8/8/8/3B4/8/3R2K1 w", "Bh7+ Kxh7 Rxd8", "discoveredAttack 0 Rd1 qd8");
    check("4k3/7q/8/8/4B3/8/8/4R1K1 w", "Bxh7+", "discoveredAttack 0 Re1 ke8, hangingPiece 0 Bh7 qh7");
    check("4k3/8/8/8/4B3/8/8/4R1K1 w", "Bd3+ Kd7", "");
    check("4k3/8/8/7q/4N3/8/8/4R1K1 w", "Nf6+ Kf7 Nxh5", "fork 0 Nf6 ke8 qh5, doubleCheck 0 Nf6 ke8");
    // En passant takes two pawns off the rank.
    check("8/8/8/R2pP2k/8/8/8/6K1 w - d6", "exd6+", "discoveredAttack 0 Ra5 kh5");
}

#[test]
fn hanging_pieces() {
    check("4k3/8/8/3r4/8/8/8/3QK3 w", "Qxd5", "hangingPiece 0 Qd5 rd5");
    check("4k3/8/4p3/3r4/8/8/6B1/4K3 w", "Bxd5 exd5", "");
    let mut game = Game::new();
    game.play_moves("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6").unwrap();
    assert_eq!(described(&game, "dxc6"), "");
    check(&game.fen(), "dxc6", "");
}

#[test]
fn trapped_pieces() {
    check("2k5/Bpp5/8/8/8/8/8/6K1 b", "b6 Kg2 Kb7 Kg3 Kxa7", "trappedPiece 2 kb7 Ba7");
    // The bishop could have left by b6.
    check("2k5/B7/8/8/8/8/7P/6K1 b", "Kb7 Kg2 Kxa7", "");
}

#[test]
fn mates() {
    check("6k1/5ppp/8/8/8/8/8/R5K1 w", "Ra8#", "backRankMate 0 Ra8 kg8, mateIn1 0 Ra8 kg8");
    check("6k1/8/6K1/8/8/8/8/R7 w", "Ra8#", "mateIn1 0 Ra8 kg8");
    check("6rk/6pp/8/6N1/8/8/8/6K1 w", "Nf7#", "smotheredMate 0 Nf7 kh8, mateIn1 0 Nf7 kh8");
    check("7k/6pp/8/6N1/8/8/8/6K1 w", "Nf7+", "");
    let slow = "Rb1 Kh8 Rc1 Kg8 Rd1 Kh8 Re1 Kg8 Ra1 Kh8 Ra7 Kg8 Ra8#";
    check("6k1/8/6K1/8/8/8/8/R7 w", slow, "mateIn5 12 Ra8 kg8");
    check("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q", "O-O-O#", "mateIn1 0 Rd1 kd8");
}

#[test]
fn lines_that_win_nothing_have_no_motifs() {
    assert_eq!(described(&Game::new(), ""), "");
    assert_eq!(described(&Game::new(), "f3 e5 g4 Qh4#"), "");
    assert_eq!(described(&Game::new(), "d4 Nf6 c4 e6 Nc3 Bb4 a3 Bxc3+ bxc3 O-O Bg5 d5"), "");
    // Taking the rook is stalemate.
    check("k7/2r5/8/8/8/8/8/2Q4K w", "Qxc7", "");
}

#[test]
fn an_illegal_move_is_named_by_its_place() {
    let game = Game::new();
    let e4 = game.parse_move("e4").unwrap();
    let error = game.motifs(&[e4, e4]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::IllegalMove);
    assert!(error.to_string().starts_with("move 2 of the line"), "{error}");
}

fn board_after(game: &Game, line: &[Move]) -> cozy::Board {
    let mut board = cozy::Board::from_fen(&game.shredder_fen(), true).unwrap();
    for mv in line {
        let promotion = mv.promotion().map(|kind| cozy::Piece::index(kind as usize));
        board.play(cozy::Move { from: square(mv.from()), to: square(mv.to()), promotion });
    }
    board
}

fn square(square: Square) -> cozy::Square {
    cozy::Square::index(square.index())
}

fn worth(board: &cozy::Board, square: cozy::Square) -> i32 {
    board.piece_on(square).map_or(0, |piece| [1, 3, 3, 5, 9, 100][piece as usize])
}

fn attacks(board: &cozy::Board, from: cozy::Square) -> cozy::BitBoard {
    let (diagonal, straight) =
        (cozy::get_bishop_moves(from, board.occupied()), cozy::get_rook_moves(from, board.occupied()));
    let pawn = cozy::get_pawn_attacks(from, board.color_on(from).unwrap());
    [pawn, cozy::get_knight_moves(from), diagonal, straight, diagonal | straight, cozy::get_king_moves(from)]
        [board.piece_on(from).unwrap() as usize]
}

fn legal_moves(board: &cozy::Board) -> Vec<cozy::Move> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

/// What a move wins against the best series of captures on its square, in any order.
fn exchange(board: &cozy::Board, mv: cozy::Move) -> i32 {
    let mut next = board.clone();
    next.play(mv);
    let replies = legal_moves(&next).into_iter().filter(|reply| reply.to == mv.to);
    let promoted = worth(&next, mv.to) - worth(board, mv.from);
    worth(board, mv.to) + promoted - replies.fold(0, |best, reply| best.max(exchange(&next, reply)))
}

/// Replays what a motif says on the board of another library.
fn check_claim(game: &Game, line: &[Move], motif: &Motif) {
    let (before, after) = (board_after(game, &line[..motif.ply]), board_after(game, &line[..=motif.ply]));
    let (mv, loser) = (line[motif.ply], after.side_to_move());
    let locate = |board: &cozy::Board, (piece, at): (Piece, Square), color| {
        assert_eq!(board.piece_on(square(at)), Some(cozy::Piece::index(piece.kind() as usize)));
        assert_eq!((board.color_on(square(at)), piece.color() as usize), (Some(color), color as usize));
        square(at)
    };
    let actor = locate(&after, motif.actor, !loser);
    let home = if motif.kind == MotifKind::HangingPiece { &before } else { &after };
    let targets: Vec<_> = motif.targets.iter().map(|&target| locate(home, target, loser)).collect();
    let (target, king, attacked) = (targets[0], after.king(loser), attacks(&after, actor));
    let has_moved =
        actor == square(mv.to()) || (mv.is_castling() && before.piece_on(actor) != after.piece_on(actor));
    let is_slider = matches!(after.piece_on(actor).unwrap() as usize, 2..=4);
    let lined_up = || {
        let between = cozy::get_between_rays(actor, targets[1]) & after.occupied();
        is_slider && attacked.has(target) && between == target.bitboard()
    };
    let mates = targets == [king] && after.checkers().has(actor) && legal_moves(&after).is_empty();
    let open = cozy::get_king_moves(king) & !after.colors(loser);
    let holds = match motif.kind {
        MotifKind::Fork => {
            has_moved
                && targets.len() >= 2
                && targets.iter().all(|&target| attacked.has(target))
                && targets.is_sorted_by_key(|&target| -worth(&after, target))
        }
        MotifKind::Pin => lined_up() && worth(&after, target) < worth(&after, targets[1]),
        MotifKind::Skewer => lined_up() && worth(&after, target) > worth(&after, targets[1]),
        MotifKind::DiscoveredAttack => {
            is_slider && !has_moved && attacked.has(target) && !attacks(&before, actor).has(target)
        }
        MotifKind::DoubleCheck => has_moved && targets == [king] && after.checkers().len() == 2,
        MotifKind::HangingPiece => {
            has_moved && target == actor && legal_moves(&after).iter().all(|reply| reply.to != actor)
        }
        MotifKind::TrappedPiece => {
            let reply = line[motif.ply + 1];
            let last_stand = if square(reply.from()) == target { square(reply.to()) } else { target };
            attacked.has(target)
                && square(line[motif.ply + 2].to()) == last_stand
                && legal_moves(&after).iter().all(|&mv| mv.from != target || exchange(&after, mv) < 0)
        }
        MotifKind::BackRankMate => {
            let rank = cozy::Rank::First.relative_to(loser).bitboard();
            mates && rank.has(king) && rank.has(actor) && open.is_subset(rank)
        }
        MotifKind::SmotheredMate => mates && after.pieces(cozy::Piece::Knight).has(actor) && open.is_empty(),
        MotifKind::Mate => mates,
        _ => false,
    };
    assert!(holds && motif.ply.is_multiple_of(2), "{motif:?} in {} after {line:?}", game.shredder_fen());
}

/// A random line in which the winner likes to capture, so that it often wins something.
fn random_line(game: &Game, random: &mut fastrand::Rng) -> Vec<Move> {
    let mut end = game.clone();
    for ply in 0..random.usize(..=12) {
        let moves = end.legal_moves();
        let captures: Vec<Move> =
            moves.iter().copied().filter(|mv| end.piece_on(mv.to()).is_some()).collect();
        let greedy = ply % 2 == 0 && !captures.is_empty() && random.bool();
        let Some(mv) = random.choice(if greedy { captures } else { moves }) else { break };
        end.play(mv).unwrap();
    }
    end.moves()[game.moves().len()..].to_vec()
}

#[test]
fn every_claim_about_a_random_line_is_true() {
    let mut random = fastrand::Rng::with_seed(1);
    let crowded = [KIWIPETE, MOST_MOVES, "qqqqqqrk/qqq3pp/8/8/8/8/QQQ3PP/QQQQQQRK w"].map(game);
    let mut seen = BTreeMap::new();
    for game in (0..1500).map(|seed| random_game(seed, seed as usize % 120)).chain(crowded) {
        for _ in 0..12 {
            let line = random_line(&game, &mut random);
            let motifs = game.motifs(&line).unwrap();
            assert!(motifs.is_sorted_by_key(|motif| motif.ply));
            for (index, motif) in motifs.iter().enumerate() {
                assert!(motifs[..index].iter().all(|earlier| earlier.kind != motif.kind));
                check_claim(&game, &line, motif);
                *seen.entry(motif.name()).or_insert(0) += 1;
            }
        }
    }
    // The two mating patterns are too rare in random play; the puzzles cover them.
    assert!(THEMES[..7].iter().all(|theme| seen.contains_key(theme)), "{seen:?}");
}

const THEMES: [&str; 9] = [
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "doubleCheck",
    "hangingPiece",
    "trappedPiece",
    "backRankMate",
    "smotheredMate",
];

/// A fifth of the puzzles, by the FNV-1a hash of their ids. The rules are tuned on the others.
fn is_held_out(id: &str) -> bool {
    id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) % 5 == 0
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn motifs_agree_with_the_themes_of_lichess() {
    let text = data_text("puzzles/lichess.csv");
    let rows = text.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| is_held_out(row[0])).collect();
    for has_history in [true, false] {
        // For each theme: how often both name it, how often we do, and how often Lichess does.
        let mut counts = [[0.0; 3]; THEMES.len()];
        for row in &rows {
            let (mistake, solution) = row[2].split_once(' ').unwrap();
            let mut game = game(row[1]);
            game.play_moves(mistake).unwrap();
            if !has_history {
                game = Game::from_fen(&game.fen(), Rules::STANDARD).unwrap();
            }
            let line = line_of(&game, solution);
            let motifs = game.motifs(&line).unwrap();
            motifs.iter().for_each(|motif| check_claim(&game, &line, motif));
            for (theme, counts) in THEMES.iter().zip(&mut counts) {
                let ours = motifs.iter().any(|motif| motif.name() == *theme);
                let theirs = row[4].split(' ').any(|name| name == *theme);
                for (count, named) in counts.iter_mut().zip([ours && theirs, ours, theirs]) {
                    *count += f64::from(u8::from(named));
                }
            }
        }
        println!("{} puzzles, {}", rows.len(), if has_history { "after the mistake" } else { "from a FEN" });
        println!("theme            puzzles precision recall     F1");
        let mut mean = 0.0;
        for (theme, [both, ours, theirs]) in THEMES.iter().zip(counts) {
            let f1 = 2.0 * both / (ours + theirs);
            println!("{theme:16} {theirs:7} {:9.3} {:6.3} {f1:6.3}", both / ours, both / theirs);
            mean += f1 / THEMES.len() as f64;
        }
        println!("mean F1 {mean:.3}\n");
        assert!(mean >= 0.8);
    }
}
