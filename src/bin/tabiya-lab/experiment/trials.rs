//! The measurements that the parts ask for. Each is made once, and comes from the state file after that.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tabiya::Game;
use tabiya::internals::chess::Position;

use super::results::Results;
use super::suite::{Attempt, Budget, Suite};
use super::{Arguments, player};
use crate::adjudication::Adjudication;
use crate::matches::{Conditions, HASH_MEGABYTES, Limit, Series, Tally};
use crate::progress::{self, Meter};
use crate::uci::Launch;
use crate::{console, openings};

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Positions {
    WinAtChess,
    BratkoKopec,
}

/// The time is up, or the user has interrupted.
#[derive(Debug)]
pub struct Paused;

impl fmt::Display for Paused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("paused")
    }
}

pub struct Trials<'a> {
    arguments: &'a Arguments,
    began: Instant,
    /// By [`Positions`].
    suites: [Suite; 2],
    book: Vec<Position>,
    fingerprints: BTreeMap<String, u64>,
    results: Results,
}

fn is_paused(arguments: &Arguments, began: Instant) -> bool {
    progress::interrupted() || arguments.time.is_some_and(|time| began.elapsed() >= time)
}

impl<'a> Trials<'a> {
    pub fn new(arguments: &'a Arguments) -> Result<Trials<'a>> {
        let from_environment = || std::env::var_os("TABIYA_TEST_DATA").filter(|path| !path.is_empty());
        let data = arguments.data.clone().or_else(|| from_environment().map(PathBuf::from));
        let data =
            data.context("name the directory of the public test files with --data or TABIYA_TEST_DATA")?;
        let suites =
            [Suite::read(&data, "tactics/wacnew.epd")?, Suite::read(&data, "tactics/bratko-kopec.epd")?];
        let mut book = openings::read(&data.join("openings/8moves_v3.epd"), false)?;
        openings::generator(&[1]).shuffle(&mut book);
        let results = Results::resume(&arguments.state)?;
        Ok(Trials { arguments, began: Instant::now(), suites, book, fingerprints: BTreeMap::new(), results })
    }

    pub fn save(&self) -> Result<()> {
        self.results.save(&self.arguments.state)
    }

    fn fingerprint(&mut self, players: &[&str]) -> Result<String> {
        for &player in players {
            if !self.fingerprints.contains_key(player) {
                self.fingerprints.insert(player.into(), player::fingerprint(player)?);
            }
        }
        Ok(format!("{:016x}", openings::digest(players.iter().map(|&player| self.fingerprints[player]))))
    }

    /// One attempt for each position.
    pub fn solve(&mut self, player: &str, positions: Positions, budget: Budget) -> Result<Vec<Attempt>> {
        Ok(self.solve_in_turn([player], positions, budget)?.concat())
    }

    /// The players take turns at each position, so that a busy machine slows them alike.
    pub fn solve_in_turn<const N: usize>(
        &mut self,
        players: [&str; N],
        positions: Positions,
        budget: Budget,
    ) -> Result<Vec<[Attempt; N]>> {
        let (fingerprint, suite) = (self.fingerprint(&players)?, &self.suites[positions as usize]);
        let name = format!("{} at {budget} on {}", players.map(player::name).join(" and "), suite.name);
        let attempts = self.results.suites.open(&name, fingerprint, self.arguments.stale)?;
        let (done, wanted) = (attempts.len(), N * suite.problems.len());
        if done < wanted {
            console::note(&name);
            let engines = players.into_iter().map(player::engine).collect::<Result<Vec<_>>>()?;
            let mut meter = Meter::new(done as u64, wanted as u64, "searches");
            for number in done..wanted {
                attempts.push(Attempt::make(&suite.problems[number / N], &engines[number % N], budget)?);
                meter.update(attempts.len() as u64, String::new);
                ensure!(!is_paused(self.arguments, self.began), Paused);
            }
        }
        let attempts = attempts[..wanted].as_chunks().0.to_vec();
        if done < wanted {
            self.save()?;
        }
        Ok(attempts)
    }

    /// A match, with the result for the first player. All matches play the same openings.
    pub fn play(&mut self, players: [&str; 2], limits: [Limit; 2], games: u64) -> Result<Tally> {
        let (fingerprint, book) = (self.fingerprint(&players)?, &self.book);
        let (arguments, began, pairs) = (self.arguments, self.began, (games / 2).min(book.len() as u64));
        let [first, second] =
            [0, 1].map(|side| format!("{} ({})", player::name(players[side]), limits[side]));
        let digest = openings::digest(book.iter().map(Position::key));
        let name = format!("{first} against {second} from the openings {digest:016x}");
        let tally = self.results.matches.open(&name, fingerprint, arguments.stale)?;
        if tally.pairs() >= pairs {
            return Ok(tally.clone());
        }
        console::note(&name);
        let conditions = Conditions {
            engines: [player::spec(players[0])?, player::spec(players[1])?],
            limits,
            launch: Launch { hash_megabytes: HASH_MEGABYTES, required: Vec::new(), timeout: TIMEOUT },
            adjudication: Some(Adjudication::CAUTIOUS),
        };
        Series { conditions: &conditions, pairs, jobs: arguments.jobs, sprt: None }.play(
            tally,
            |number| Ok(Game::from_position(book[number as usize].clone(), false)),
            |_, _| Ok(is_paused(arguments, began)),
        )?;
        let tally = tally.clone();
        ensure!(!is_paused(arguments, began), Paused);
        self.save()?;
        Ok(tally)
    }
}
