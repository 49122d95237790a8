//! Files in the encodings that came before UTF-8.

use encoding_rs::*;
use tabiya::{ErrorKind, Reader, Rules};

use super::Trickle;
use super::pgn::{GOOD, only, read, read_all};

fn game_of(name: &str) -> String {
    format!("[White \"{name}\"]\n\n1. e4 e5 *\n\n")
}

fn saved(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let mut bytes = vec![0; text.len() + 8];
    let (result, _, length) =
        encoding.new_encoder().encode_from_utf8_without_replacement(text, &mut bytes, true);
    assert_eq!(result, EncoderResult::InputEmpty);
    bytes[..length].to_vec()
}

#[test]
fn an_older_encoding_is_guessed() {
    let western =
        ["José", "Hübner", "Liège", "Tromsø", "così", "naïve", "«bien»", "£100", "e4 ± e5", "Þórhallsson"];
    for (encoding, names) in [
        (WINDOWS_1251, &["Иванов", "Таль, Михаил"][..]),
        (WINDOWS_1250, &["Šťastný", "Dvořák", "Wałęsa", "Gligorić"]),
        (WINDOWS_1252, &western),
        (KOI8_U, &["Карпов"]),
        (WINDOWS_1253, &["Παπαδόπουλος"]),
        (WINDOWS_1254, &["Yılmaz"]),
        (SHIFT_JIS, &["羽生善治のソフト"]),
        (GBK, &["丁立人"]),
    ] {
        for text in names.iter().map(|name| game_of(name)) {
            let bytes = saved(encoding, &text);
            assert_eq!(read_all(Reader::new(&bytes[..])), read(&text));
            assert_eq!(read_all(Reader::new(Trickle(&bytes))), read(&text));
        }
    }
    let record = saved(WINDOWS_1251, "4k3/8/8/8/8/8/8/4K3 w - - id \"Этюд Троицкого\";");
    let record = Reader::new(&record[..]).next_epd(Rules::STANDARD).unwrap().unwrap();
    assert_eq!(record.operand("id"), Some("Этюд Троицкого"));
}

#[test]
fn the_guess_looks_at_later_games_wherever_in_the_file_it_is_needed() {
    let plain = game_of("Smith").repeat(3_000);
    let text = [&plain, &game_of("Ли"), &plain, &game_of("Иванов, Сергей")].map(String::as_str).concat();
    assert!(read_all(Reader::new(&saved(WINDOWS_1251, &text)[..])) == read(&text));
}

#[test]
fn utf8_may_be_mixed_with_an_older_encoding() {
    let russian = game_of("Иванов");
    let joined = [GOOD.as_bytes(), &saved(WINDOWS_1251, &russian), russian.as_bytes()].concat();
    assert_eq!(read_all(Reader::new(&joined[..])), read(&format!("{GOOD}{russian}{russian}")));
    let pasted = ["1. e4 {Иванов} e5 {caf".as_bytes(), b"\xe9}"].concat();
    assert_eq!(read_all(Reader::new(&pasted[..])), read("1. e4 {Иванов} e5 {café}"));
}

#[test]
fn an_encoding_can_be_named() {
    let named = |name, bytes: &[u8]| {
        let mut reader = Reader::new(Trickle(bytes));
        reader.set_encoding(name).map(|()| read_all(reader))
    };
    for (name, encoding, white) in
        [("CP1251", WINDOWS_1251, "Ли"), ("latin-2", ISO_8859_2, "Győr"), ("euc_kr", EUC_KR, "김")]
    {
        let text = game_of(white);
        assert_eq!(named(name, &saved(encoding, &text)), Ok(read(&text)));
        assert_eq!(named(name, format!("\u{feff}{text}").as_bytes()), Ok(read(&text)));
    }
    assert_eq!(named("runes", b"").unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert!(named("utf-8", b"\x1f\x8b\x08\0").unwrap()[0].as_ref().unwrap_err().to_string().contains("gzip"));
}

#[test]
fn bytes_that_the_named_encoding_lacks_break_their_game_alone() {
    let bytes = [GOOD.as_bytes(), b"[White \"Jos\xe9\"]\n1. e4 *\n\n", GOOD.as_bytes()].concat();
    let mut reader = Reader::new(&bytes[..]);
    reader.set_encoding("utf-8").unwrap();
    assert_eq!(reader.next_pgn(), Some(Ok(only(GOOD))));
    let error = reader.next_pgn().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 6: the line has bytes that are not UTF-8");
    assert_eq!(reader.text(), "[White \"Jos\u{fffd}\"]\n1. e4 *");
    assert_eq!(read_all(reader), read(GOOD));
}
