//! The loop that chooses a protocol, and feeds it with commands and with the news of its searches.

use super::cecp::Cecp;
use super::inbox::Message;
use super::session::{Dialect, News, Session};
use super::uci::Uci;
use crate::error::guarded;

/// The protocol that a line belongs to, if it tells.
fn dialect_of(line: &str) -> Option<Box<dyn Dialect>> {
    if Cecp::recognises(line) {
        Some(Box::new(Cecp::new()))
    } else {
        Uci::recognises(line).then(|| Box::new(Uci::new()) as _)
    }
}

pub fn hold(mut session: Session) {
    // Until a line tells which protocol is meant, errors take the form of UCI.
    let (mut chosen, mut undecided) = (None, Uci::new());
    let mut has_input = true;
    while !session.is_over() && (has_input || session.is_searching()) {
        let message = session.inbox.receive();
        if let (None, Message::Line(line)) = (&chosen, &message) {
            chosen = dialect_of(line.start());
        }
        let dialect = chosen.as_deref_mut().unwrap_or(&mut undecided);
        if let Err(error) = guarded(|| handle(&mut session, dialect, message, &mut has_input)) {
            dialect.complain(&mut session, &error);
        }
    }
}

fn handle(session: &mut Session, dialect: &mut dyn Dialect, message: Message, has_input: &mut bool) {
    match message {
        Message::Line(line) => dialect.command(session, line),
        Message::News(number) => match session.take_news(number) {
            Some(News::Progress(report)) => dialect.progress(session, &report),
            Some(News::Finished(result)) => {
                // Damage to a large table shows only when a search first needs it.
                dialect.report_tablebase_faults(session);
                dialect.finished(session, result);
            }
            None => {}
        },
        // The command that would end such a search cannot come.
        Message::Lull if !*has_input || session.inbox.is_full() => session.stop_endless_search(),
        Message::Lull => dialect.idle(session),
        Message::EndOfInput => {
            if std::mem::take(has_input) {
                dialect.idle(session);
            }
        }
    }
}
