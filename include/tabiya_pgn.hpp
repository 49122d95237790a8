// Reading and writing PGN, and reading EPD, in C++17, on top of tabiya.hpp. MIT OR Apache-2.0.

#ifndef TABIYA_PGN_HPP
#define TABIYA_PGN_HPP

#include <string_view>

#include "tabiya.hpp"

namespace tabiya {

/// Hears of a broken game or record, which is then passed over.
using OnBroken = std::function<void(const Error &)>;

namespace detail {

template <class T, class Count, class Name> std::vector<std::string> names(const T *handle, Count count, Name name) {
  std::vector<std::string> all(fetch(std::uint32_t{}, count, handle));
  for (std::uint32_t index = 0; index < all.size(); index++) all[index] = text(name, handle, index);
  return all;
}

// What the readers of games and of records share.
class Reader : public Owner<tabiya_reader, tabiya_reader_free> {
 public:
  /// Names the encoding, such as "windows-1251", before the first read or feed.
  void set_encoding(const std::string &name) { check(tabiya_reader_set_encoding(get(), c_text(name))); }
  void feed(std::string_view bytes) { check(tabiya_reader_feed(get(), bytes.data(), bytes.size())); }
  void finish() { check(tabiya_reader_finish(get())); }
  /// The line on which the last game or record began; after a broken one, that of the fault.
  std::uint64_t line() const { return fetch(std::uint64_t{}, tabiya_reader_line, get()); }
  /// The last game or record as it stood in the input, even if it was broken.
  std::string text() const { return detail::text(tabiya_reader_text, get()); }

 protected:
  Reader() { make(tabiya_reader_new); }
  explicit Reader(const std::string &path) { make(tabiya_reader_open, c_text(path)); }

  template <class T, class F, class... A> std::optional<T> read(const OnBroken &on_broken, F function, A... arguments) {
    T item;
    for (;;) {
      try {
        item.make(function, get(), arguments...);
        return item ? std::optional<T>(std::move(item)) : std::nullopt;
      } catch (const Error &error) {
        if (!on_broken || error.status() != TABIYA_ERROR_INVALID_DATA) throw;
        on_broken(error);
      }
    }
  }
};

}  // namespace detail

/// A game as PGN has it: tags, and items in the order of the text. What is added goes at the end.
class Pgn : public detail::Owner<tabiya_pgn, tabiya_pgn_free> {
 public:
  explicit Pgn(const Game &game) { make(tabiya_pgn_new, game.get()); }

  /// Empty if there is none.
  std::string tag(const std::string &name) const {
    return detail::text(tabiya_pgn_get_tag, get(), detail::c_text(name));
  }
  std::vector<std::string> tag_names() const { return detail::names(get(), tabiya_pgn_tag_count, tabiya_pgn_tag_name); }
  void set_tag(const std::string &name, const std::string &value) {
    check(tabiya_pgn_set_tag(get(), detail::c_text(name), detail::c_text(value)));
  }

  std::vector<tabiya_pgn_item> items() const {
    return detail::list(detail::sized<tabiya_pgn_item>(), tabiya_pgn_items, get());
  }
  std::string comment(std::uint32_t index) const { return detail::text(tabiya_pgn_comment, get(), index); }
  /// The game before the item with this index, or at the end of the main line.
  Game game(std::uint32_t index = TABIYA_PGN_MAIN_LINE) const {
    Game result;
    check(tabiya_pgn_game(get(), index, result.get()));
    return result;
  }

  /// `kind` is a TABIYA_PGN_ kind of item, and `value` the move or the glyph.
  void add(std::uint32_t kind, std::uint32_t value = 0) { check(tabiya_pgn_add(get(), kind, value)); }
  void add_comment(const std::string &comment) { check(tabiya_pgn_add_comment(get(), detail::c_text(comment))); }
  void clear_items() { check(tabiya_pgn_clear_items(get())); }

  std::string text() const { return detail::text(tabiya_pgn_write, get()); }

 private:
  friend class detail::Reader;
  friend class Analysis;
  Pgn() = default;
};

/// A stream of games: `while (auto pgn = reader.next()) ...`
class PgnReader : public detail::Reader {
 public:
  /// A reader that you feed.
  PgnReader() = default;
  explicit PgnReader(const std::string &path) : Reader(path) {}

  /// Nothing at the end, or if it must first be fed. Without `on_broken` a broken game is thrown, and
  /// the next call goes on after it.
  std::optional<Pgn> next(const OnBroken &on_broken = nullptr) { return read<Pgn>(on_broken, tabiya_reader_next_pgn); }
  /// After a broken game, its tags and all items before the fault; nothing if that came before the moves.
  std::optional<Pgn> take_partial() { return read<Pgn>(nullptr, tabiya_reader_take_partial_pgn); }
  /// The titles and '%' lines that were passed over on the way to the last game, or to the end.
  std::string skipped_text() const { return detail::text(tabiya_reader_skipped_text, get()); }
};

/// One record of an EPD file: a position and its operations.
class Epd : public detail::Owner<tabiya_epd, tabiya_epd_free> {
 public:
  Game game() const {
    Game result;
    check(tabiya_epd_game(get(), result.get()));
    return result;
  }
  std::vector<std::string> opcodes() const { return detail::names(get(), tabiya_epd_operation_count, tabiya_epd_opcode); }
  /// What follows an opcode such as "id"; empty if the record lacks it.
  std::string operand(const std::string &opcode) const {
    return detail::text(tabiya_epd_operand, get(), detail::c_text(opcode));
  }
  /// The moves of an operation such as "bm" or "pv".
  Moves moves(const std::string &opcode) const {
    return detail::list(Move{}, tabiya_epd_moves, get(), detail::c_text(opcode));
  }
  /// The moves to mate, negative if the side to move is the one to be mated; 0 if it names none.
  std::int32_t mate() const { return detail::fetch(std::int32_t{}, tabiya_epd_mate, get()); }

 private:
  friend class detail::Reader;
  Epd() = default;
};

/// A stream of EPD records or FENs, which is used as a PgnReader is. `flags` are TABIYA_POSITION_ flags.
class EpdReader : public detail::Reader {
 public:
  explicit EpdReader(std::uint32_t flags = 0) : flags_(flags) {}
  explicit EpdReader(const std::string &path, std::uint32_t flags = 0) : Reader(path), flags_(flags) {}

  std::optional<Epd> next(const OnBroken &on_broken = nullptr) {
    return read<Epd>(on_broken, tabiya_reader_next_epd, flags_);
  }

 private:
  std::uint32_t flags_;
};

}  // namespace tabiya

#endif  // TABIYA_PGN_HPP
