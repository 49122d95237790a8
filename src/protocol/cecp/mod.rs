//! The Chess Engine Communication Protocol of xboard and WinBoard, version 2.

mod board;
mod clock;
mod commands;
mod thought;
mod write;

use std::collections::VecDeque;

use board::{Board, Editor};
use clock::TimeControl;
use commands::{Timing, timing_of};
use thought::{Outlook, Thought};

use super::input::InputLine;
use super::session::{Dialect, Session};
use super::text::{malformed, split_word};
use crate::chess::{Color, Game, Position, Rules};
use crate::error::{Error, Result};
use crate::searcher::Report;

const UNSUPPORTED_VARIANT: &str = "unsupported variant";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    /// The engine answers each move that it hears.
    Play,
    Analyze,
}

pub struct Cecp {
    board: Board,
    editor: Option<Editor>,
    /// `None` in a variant that the engine cannot play.
    variant: Option<Rules>,
    mode: Mode,
    time_control: TimeControl,
    thought: Option<Thought>,
    /// There is one while the opponent's clock runs, which is when the engine may ponder.
    outlook: Option<Outlook>,
    /// Lines that came while the engine thought on its move.
    waiting: VecDeque<InputLine>,
    posts: bool,
    /// Whether the GUI lets the engine write lines that start with `#`.
    takes_comments: bool,
    has_draw_offer: bool,
}

impl Dialect for Cecp {
    fn command(&mut self, session: &mut Session, line: InputLine) {
        let timing = timing_of(&line);
        if timing == Timing::Alongside && self.is_on_move() {
            return self.carry_out(session, &line);
        }
        if matches!(timing, Timing::Hurries | Timing::Cancels) {
            self.cut_short(session, timing);
        }
        self.waiting.push_back(line);
        self.catch_up(session);
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        self.post(session, report);
    }

    fn finished(&mut self, session: &mut Session, result: Result<Report>) {
        self.hear_result(session, result);
        self.catch_up(session);
    }

    /// Analysis and pondering begin only now, so that a game that is being entered costs no searches.
    fn idle(&mut self, session: &mut Session) {
        let outcome = self.resume(session);
        self.give_up_on(session, outcome);
    }

    fn complain(&self, session: &mut Session, error: &Error) {
        session.say(write::alert(error));
    }
}

impl Cecp {
    pub fn new() -> Cecp {
        Cecp {
            board: Board::new(Some(Game::new())),
            editor: None,
            variant: Some(Rules::STANDARD),
            mode: Mode::Play,
            time_control: TimeControl::default(),
            thought: None,
            outlook: None,
            waiting: VecDeque::new(),
            posts: false,
            takes_comments: true,
            has_draw_offer: false,
        }
    }

    /// Whether a line is of this protocol alone. UCI has `go` too.
    pub fn recognises(line: &str) -> bool {
        let command = commands::split(line).0;
        command != "go" && commands::timing(command).is_some()
    }

    fn catch_up(&mut self, session: &mut Session) {
        while !self.is_on_move()
            && !session.is_over()
            && let Some(line) = self.waiting.pop_front()
        {
            self.carry_out(session, &line);
        }
    }

    /// Ends the thinking on every move that has been asked for so far.
    fn cut_short(&mut self, session: &mut Session, timing: Timing) {
        while self.is_on_move() {
            let is_wanted = timing == Timing::Hurries
                || self.waiting.iter().any(|line| timing_of(line) == Timing::AfterMove);
            match session.driver.stop_and_wait().filter(|_| is_wanted) {
                Some(result) => self.hear_result(session, result),
                None => self.thought = None,
            }
            self.catch_up(session);
        }
    }

    fn hear_result(&mut self, session: &mut Session, result: Result<Report>) {
        let outcome = self.conclude(session, result);
        self.give_up_on(session, outcome);
    }

    /// A search that has failed is not tried over and over.
    fn give_up_on(&mut self, session: &mut Session, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.complain(session, &error);
            self.enter(session, Mode::Force);
        }
    }

    fn refuse(&mut self, session: &mut Session, start: &str, error: Error) {
        if split_word(start).0 == "setboard" {
            return self.set_up(session, Err(error));
        }
        session.say(write::error(error, start));
        self.editor.iter_mut().for_each(|editor| editor.spoil(start));
    }

    fn carry_out(&mut self, session: &mut Session, line: &InputLine) {
        let line = match line.text() {
            Ok(text) => text,
            Err(error) => return self.refuse(session, line.start(), error),
        };
        if line == "."
            && let Some(editor) = self.editor.take()
        {
            let game = self.rules(session).and_then(|rules| editor.finish(rules));
            return self.set_up(session, game);
        }
        if let Some(editor) = self.editor.as_mut().filter(|_| commands::timing(split_word(line).0).is_none())
        {
            return editor.take(line);
        }
        let (command, arguments) = commands::split(line);
        if let Err(error) = self.try_command(session, command, arguments) {
            session.say(write::error(error, line));
        }
    }

    fn try_command(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        match command {
            "protover" => session.say_all(write::features(&session.driver.describe_options())),
            "ping" => session.say(write::pong(arguments)),
            "rejected" => self.takes_comments &= arguments != "debug",
            "quit" => session.quit(),
            "post" | "nopost" => self.posts = command == "post",
            "level" | "st" | "sd" | "nps" | "time" | "otim" => {
                self.time_control.set(command, arguments, self.board.plies())?
            }
            "memory" | "cores" | "egtpath" | "option" | "hard" | "easy" => {
                self.set_option(session, command, arguments)?
            }
            "." => session.say_all(self.status()),
            "hint" => self.hint(session)?,
            "bk" => self.list_book_moves(session)?,
            "draw" => match self.outlook.and_then(|outlook| outlook.welcomes_draw) {
                Some(is_welcome) => session.say_all(is_welcome.then_some("offer draw")),
                None => self.has_draw_offer = true,
            },
            "?" => {}
            _ if commands::IGNORED.contains(&command) => {}
            _ => self.change_mode(session, command, arguments)?,
        }
        Ok(())
    }

    fn change_mode(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        match command {
            "force" | "result" => self.enter(session, Mode::Force),
            "exit" if self.mode == Mode::Analyze => self.enter(session, Mode::Force),
            "exit" => {}
            "analyze" => {
                self.enter(session, Mode::Analyze);
                // An error that names `analyze` would tell xboard that the engine cannot analyse at all.
                session.say_all(self.board.game().err().map(|error| write::error(error, "setboard")));
            }
            "go" => {
                self.enter(session, Mode::Play);
                self.think(session)?;
            }
            "playother" => {
                self.enter(session, Mode::Play);
                self.outlook = Some(Outlook::default());
            }
            "white" | "black" => {
                self.play_unless_analysing(session);
                self.board.give_move_to(if command == "white" { Color::White } else { Color::Black });
            }
            _ => self.change_game(session, command, arguments)?,
        }
        Ok(())
    }

    fn change_game(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        match command {
            "new" => {
                self.play_unless_analysing(session);
                self.time_control.begin_game();
                self.begin_variant(session, "normal")?;
                session.driver.reset()?;
            }
            "variant" => self.begin_variant(session, arguments)?,
            "setboard" => {
                let game = self.rules(session).and_then(|rules| Game::from_fen(arguments, rules));
                self.set_up(session, game);
            }
            "edit" => {
                let editor = Editor::new(&self.board);
                self.replace_game(session, None);
                self.editor = Some(editor);
            }
            "usermove" => match self.board.game().and_then(|game| game.parse_move(arguments)) {
                Ok(mv) => self.hear_move(session, mv)?,
                Err(_) => session.say(write::illegal_move(arguments, self.board.game().ok())),
            },
            "undo" | "remove" => {
                self.board.take_back(if command == "undo" { 1 } else { 2 })?;
                self.enter(session, self.mode);
            }
            "exclude" | "include" => {
                self.board.set_excluded(arguments, command == "exclude")?;
                self.stop_thinking(session);
            }
            _ => return Err(malformed("unknown command")),
        }
        Ok(())
    }

    /// Stops the clocks, and with them any search.
    fn enter(&mut self, session: &mut Session, mode: Mode) {
        self.stop_thinking(session);
        (self.mode, self.outlook) = (mode, None);
    }

    fn play_unless_analysing(&mut self, session: &mut Session) {
        self.enter(session, if self.mode == Mode::Analyze { Mode::Analyze } else { Mode::Play });
    }

    fn rules(&self, session: &Session) -> Result<Rules> {
        let rules = self.variant.ok_or_else(|| malformed(UNSUPPORTED_VARIANT))?;
        Ok(if session.is_chess960() { Rules::CHESS960 } else { rules })
    }

    fn begin_variant(&mut self, session: &mut Session, name: &str) -> Result<()> {
        self.variant = match name {
            "normal" => Some(Rules::STANDARD),
            "fischerandom" => Some(Rules::CHESS960),
            _ => None,
        };
        let game = self.rules(session).map(|rules| Game::from_position(Position::start(), rules.chess960));
        self.replace_game(session, game.clone().ok());
        game.map(drop)
    }

    fn set_up(&mut self, session: &mut Session, game: Result<Game>) {
        if let Err(error) = &game {
            session.say(write::alert(format_args!("Illegal position: {error}")));
        }
        self.replace_game(session, game.ok());
    }

    fn replace_game(&mut self, session: &mut Session, game: Option<Game>) {
        self.enter(session, self.mode);
        self.time_control.begin_position();
        (self.board, self.editor, self.has_draw_offer) = (Board::new(game), None, false);
    }

    fn set_option(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        let (name, value) = option_of(command, arguments)?;
        self.stop_thinking(session);
        session.driver.set_option(name, value).map_err(|error| {
            // Before each game xboard sends an `egtpath` of its own, which rarely exists.
            if command != "egtpath" {
                self.complain(session, &error);
            } else if self.takes_comments {
                session.say(write::comment(error));
            }
            malformed("refused")
        })?;
        self.report_tablebase_faults(session);
        Ok(())
    }

    fn list_book_moves(&self, session: &mut Session) -> Result<()> {
        let game = self.board.game()?;
        session.say_all(write::book_moves(&session.driver.book_moves(game), game));
        Ok(())
    }
}

/// The option that a command sets, and the value.
fn option_of<'a>(command: &str, arguments: &'a str) -> Result<(&'a str, &'a str)> {
    Ok(match command {
        "memory" => ("Hash", arguments),
        "cores" => ("Threads", arguments),
        "hard" => ("Ponder", "true"),
        "easy" => ("Ponder", "false"),
        "egtpath" => match split_word(arguments) {
            ("syzygy", path) => ("SyzygyPath", path),
            _ => return Err(malformed("only syzygy tablebases are supported")),
        },
        _ => arguments.split_once('=').unwrap_or((arguments, "")),
    })
}
