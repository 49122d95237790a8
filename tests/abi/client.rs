//! The Rust interface of version 1.0. It only has to compile, with every later version.
#![allow(dead_code, clippy::type_complexity)]

use std::time::Duration;

use tabiya::*;

fn signatures() {
    let _: &str = VERSION;
    let _: fn(Duration, Duration) -> Clock = Clock::new;
    let _: [Color; 2] = Color::ALL;
    let _: fn() -> Result<Engine> = Engine::new;
    let _: fn(&Engine) -> Vec<OptionInfo> = Engine::options;
    let _: fn(&Engine, &str) -> Result<OptionInfo> = Engine::option;
    let _: fn(&Engine, &str, &str) -> Result<()> = Engine::set_option;
    let _: fn(&Engine) -> &'static str = Engine::cpu;
    let _: fn(&Engine, &[u8]) -> Result<()> = Engine::load_network;
    let _: fn(&Engine) -> Result<()> = Engine::reset;
    let _: fn(&Engine, &Game) -> Result<i32> = Engine::evaluate;
    let _: fn(&Engine, &Game, &Limits) -> Result<Report> = Engine::search;
    let _: fn(&Engine, &Game, &Limits) -> Result<Search> = Engine::start;
    let _: fn(&Engine) -> Option<Search> = Engine::latest_search;
    let _: fn(&Engine) = Engine::stop;
    let _: fn(&str, Rules) -> Result<Epd> = Epd::parse;
    let _: fn(&Epd) -> &Game = Epd::game;
    let _: for<'a> fn(&'a Epd, &str) -> Option<&'a str> = Epd::operand;
    let _: fn(&Epd, &str) -> Result<Vec<Move>> = Epd::moves;
    let _: fn(&Epd) -> Result<Option<i32>> = Epd::mate;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Game) -> u64 = Game::key;
    let _: fn(u32) -> Result<Game> = Game::chess960_start;
    let _: u32 = Game::MAX_PERFT_DEPTH;
    let _: fn() -> Game = Game::new;
    let _: fn(&Setup, Rules) -> Result<Game> = Game::from_setup;
    let _: fn(&Game) -> Setup = Game::to_setup;
    let _: fn(&Game) -> bool = Game::is_chess960;
    let _: fn(&Game) -> &[Move] = Game::moves;
    let _: fn(&Game) -> Color = Game::side_to_move;
    let _: fn(&Game, Square) -> Option<Piece> = Game::piece_on;
    let _: fn(&Game) -> bool = Game::in_check;
    let _: fn(&Game) -> Vec<Move> = Game::legal_moves;
    let _: fn(&mut Game, Move) -> Result<()> = Game::play;
    let _: fn(&mut Game) -> Option<Move> = Game::take_back;
    let _: fn(&Game) -> Option<Outcome> = Game::outcome;
    let _: fn(&Game, u32) -> Result<u64> = Game::perft;
    let _: fn(&Game, &[Move], Notation) -> Result<String> = Game::format_line;
    let _: fn(&str, Rules) -> Result<Game> = Game::from_fen;
    let _: fn(&Game) -> String = Game::fen;
    let _: fn(&Game) -> String = Game::shredder_fen;
    let _: fn(&Game, &str) -> Result<Move> = Game::parse_move;
    let _: fn(&Game, Square, Square, Option<PieceKind>) -> Result<Move> = Game::find_move;
    let _: fn(&mut Game, &str) -> Result<()> = Game::play_moves;
    let _: fn(&Game, Move) -> String = Game::uci;
    let _: fn(&Game, Move) -> Result<String> = Game::san;
    let _: fn(u32) -> Limits = Limits::depth;
    let _: fn(u64) -> Limits = Limits::nodes;
    let _: fn(u32) -> Limits = Limits::mate;
    let _: fn(Clock) -> Limits = Limits::clock;
    let _: fn(Duration) -> Limits = Limits::move_time;
    let _: fn(Move) -> Square = Move::from;
    let _: fn(Move) -> Square = Move::to;
    let _: fn(Move) -> Option<PieceKind> = Move::promotion;
    let _: fn(Move) -> bool = Move::is_castling;
    let _: fn(Move) -> bool = Move::is_en_passant;
    let _: fn(&Game) -> Result<Pgn> = Pgn::from_game;
    let _: for<'a> fn(&'a Pgn, &str) -> Option<&'a str> = Pgn::tag;
    let _: fn(&mut Pgn, &str, &str) -> Result<()> = Pgn::set_tag;
    let _: fn(&Pgn) -> &'static str = Pgn::result;
    let _: fn(&Pgn) -> &[PgnItem] = Pgn::items;
    let _: fn(&mut Pgn, PgnItem) -> Result<()> = Pgn::push;
    let _: fn(&mut Pgn) -> Vec<PgnItem> = Pgn::take_items;
    let _: fn(&Pgn) -> Game = Pgn::game;
    let _: fn(&Pgn, usize) -> Game = Pgn::game_before;
    let _: fn(Color, PieceKind) -> Piece = Piece::new;
    let _: fn(Piece) -> Color = Piece::color;
    let _: fn(Piece) -> PieceKind = Piece::kind;
    let _: fn(Piece) -> char = Piece::letter;
    let _: fn(char) -> Option<Piece> = Piece::from_letter;
    let _: [PieceKind; 6] = PieceKind::ALL;
    let _: usize = Protocol::MAX_LINE_BYTES;
    let _: fn(&Protocol, &str) -> Result<()> = Protocol::send;
    let _: fn(&Protocol) = Protocol::end_input;
    let _: fn(&Protocol) -> bool = Protocol::has_ended;
    let _: fn(&Protocol) = Protocol::wait;
    let _: fn(&mut Reader<'static>) -> Option<Result<Pgn>> = Reader::next_pgn;
    let _: fn(&mut Reader<'static>, Rules) -> Option<Result<Epd>> = Reader::next_epd;
    let _: fn(&Reader<'static>) -> u64 = Reader::line;
    let _: for<'a> fn(&'a Reader<'static>) -> &'a str = Reader::text;
    let _: fn(&Report) -> Option<Move> = Report::best_move;
    let _: fn(&Report) -> Option<Move> = Report::ponder_move;
    let _: fn(&Report) -> u64 = Report::nodes_per_second;
    let _: Rules = Rules::STANDARD;
    let _: Rules = Rules::CHESS960;
    let _: fn(Rules) -> Rules = Rules::strict;
    let _: fn(&Search) -> u64 = Search::id;
    let _: fn(&Search) = Search::stop;
    let _: fn(&Search) = Search::ponder_hit;
    let _: fn(&Search) -> bool = Search::is_running;
    let _: fn(&Search) -> Result<Option<Report>> = Search::poll;
    let _: fn(&Search) -> Result<Report> = Search::wait;
    let _: fn(&Search, Duration) -> Result<Option<Report>> = Search::wait_timeout;
    let _: fn(usize) -> Option<Square> = Square::from_index;
    let _: fn(&str) -> Option<Square> = Square::from_name;
    let _: fn(Square) -> usize = Square::index;
    let _: fn(Square) -> u8 = Square::file;
    let _: fn(Square) -> u8 = Square::rank;
}

fn generic_calls(engine: &Engine, epd: &Epd, pgn: &Pgn) {
    let _: Result<Search> = engine.start_observed(&Game::default(), &Limits::default(), |_: Event| {});
    let _: Result<Protocol> = Protocol::new(|_: &str| {});
    let _: [Result<Reader>; 2] = [Reader::open("games.pgn"), Ok(Reader::new(&b""[..]))];
    let _: Vec<(&str, &str)> = epd.operations().chain(pgn.tags()).collect();
}

fn fields() {
    let _: fn(Clock) -> Duration = |it| it.remaining;
    let _: fn(Clock) -> Duration = |it| it.increment;
    let _: fn(Clock) -> Option<u32> = |it| it.moves_to_go;
    let _: fn(Limits) -> Option<u32> = |it| it.depth;
    let _: fn(Limits) -> Option<u64> = |it| it.nodes;
    let _: fn(Limits) -> Option<Duration> = |it| it.move_time;
    let _: fn(Limits) -> Option<Clock> = |it| it.clock;
    let _: fn(Limits) -> Option<u32> = |it| it.mate;
    let _: fn(Limits) -> bool = |it| it.shortest_mate;
    let _: fn(Limits) -> bool = |it| it.infinite;
    let _: fn(Limits) -> bool = |it| it.ponder;
    let _: fn(Limits) -> Vec<Move> = |it| it.root_moves;
    let _: fn(Limits) -> Option<Move> = |it| it.scored_move;
    let _: fn(Line) -> Vec<Move> = |it| it.moves;
    let _: fn(Line) -> Score = |it| it.score;
    let _: fn(Line) -> Bound = |it| it.bound;
    let _: fn(Line) -> [u16; 3] = |it| it.wdl;
    let _: fn(Line) -> u32 = |it| it.depth;
    let _: fn(Line) -> u32 = |it| it.selective_depth;
    let _: fn(OptionInfo) -> &'static str = |it| it.name;
    let _: fn(OptionInfo) -> OptionKind = |it| it.kind;
    let _: fn(OptionInfo) -> &'static str = |it| it.default;
    let _: fn(OptionInfo) -> String = |it| it.value;
    let _: fn(Report) -> u64 = |it| it.search_id;
    let _: fn(Report) -> bool = |it| it.is_final;
    let _: fn(Report) -> Vec<Line> = |it| it.lines;
    let _: fn(Report) -> Option<Line> = |it| it.scored_line;
    let _: fn(Report) -> Option<Outcome> = |it| it.outcome;
    let _: fn(Report) -> bool = |it| it.from_book;
    let _: fn(Report) -> u64 = |it| it.nodes;
    let _: fn(Report) -> Duration = |it| it.elapsed;
    let _: fn(Report) -> u32 = |it| it.hash_used;
    let _: fn(Report) -> u64 = |it| it.tablebase_hits;
    let _: fn(Report) -> Option<MateVerdict> = |it| it.mate_verdict;
    let _: fn(Report) -> u32 = |it| it.no_mate_within;
    let _: fn(Rules) -> bool = |it| it.chess960;
    let _: fn(Rules) -> bool = |it| it.strict;
    let _: fn(Setup) -> [Option<Piece>; 64] = |it| it.board;
    let _: fn(Setup) -> Color = |it| it.side_to_move;
    let _: fn(Setup) -> Vec<Square> = |it| it.castling_rooks;
    let _: fn(Setup) -> Option<Square> = |it| it.en_passant;
    let _: fn(Setup) -> u16 = |it| it.halfmove_clock;
    let _: fn(Setup) -> u16 = |it| it.fullmove_number;
}

fn variants() {
    let _ = |(Bound::Upper | Bound::Lower | Bound::Exact): Bound| ();
    let _ = |(Color::White | Color::Black): Color| ();
    let _ = |it: ErrorKind| {
        matches!(
            it,
            ErrorKind::InvalidArgument
                | ErrorKind::InvalidPosition
                | ErrorKind::IllegalMove
                | ErrorKind::UnknownOption
                | ErrorKind::Busy
                | ErrorKind::OutOfResources
                | ErrorKind::Io
                | ErrorKind::InvalidData
                | ErrorKind::Internal
        )
    };
    let _ = |it: Event| matches!(it, Event::Progress(_) | Event::Finished(_));
    let _ = |it: MateVerdict| {
        matches!(it, MateVerdict::Unknown | MateVerdict::NoMate | MateVerdict::Proved | MateVerdict::Shortest)
    };
    let _ = |it: Notation| matches!(it, Notation::Uci | Notation::San | Notation::NumberedSan);
    let _ = |it: OptionKind| {
        matches!(
            it,
            OptionKind::Check
                | OptionKind::Spin { min: 0i64, max: 0i64 }
                | OptionKind::Combo(_)
                | OptionKind::File
                | OptionKind::Directories
                | OptionKind::Button
        )
    };
    let _ = |it: Outcome| {
        matches!(
            it,
            Outcome::Checkmate
                | Outcome::Stalemate
                | Outcome::InsufficientMaterial
                | Outcome::FiftyMoves
                | Outcome::Repetition
        )
    };
    let _ = |it: PgnItem| {
        matches!(
            it,
            PgnItem::Move(_)
                | PgnItem::Pass
                | PgnItem::Glyph(_)
                | PgnItem::Comment(_)
                | PgnItem::BeginVariation
                | PgnItem::EndVariation
        )
    };
    let _ = |(Piece::WhitePawn
             | Piece::BlackPawn
             | Piece::WhiteKnight
             | Piece::BlackKnight
             | Piece::WhiteBishop
             | Piece::BlackBishop
             | Piece::WhiteRook
             | Piece::BlackRook
             | Piece::WhiteQueen
             | Piece::BlackQueen
             | Piece::WhiteKing
             | Piece::BlackKing): Piece| ();
    let _ = |(PieceKind::Pawn
             | PieceKind::Knight
             | PieceKind::Bishop
             | PieceKind::Rook
             | PieceKind::Queen
             | PieceKind::King): PieceKind| ();
    let _ = |(Score::Centipawns(_) | Score::Mate(_)): Score| ();
}

fn threads() {
    fn is_shared<T: Send + Sync>() {}
    fn is_sent<T: Send>() {}
    is_shared::<(Engine, Search, Report, Protocol, Game, Limits, Pgn, Epd, Error)>();
    is_sent::<Reader>();
}
