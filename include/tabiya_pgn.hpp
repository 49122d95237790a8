// Reading and writing PGN in C++17, on top of tabiya.hpp. MIT OR Apache-2.0.

#ifndef TABIYA_PGN_HPP
#define TABIYA_PGN_HPP

#include <string_view>

#include "tabiya.hpp"

namespace tabiya {

/// A game as PGN has it: tags, and items in the order of the text. What is added goes at the end.
class Pgn : public detail::Owner<tabiya_pgn, tabiya_pgn_free> {
 public:
  explicit Pgn(const Game &game) { make(tabiya_pgn_new, game.get()); }

  /// Empty if there is none.
  std::string tag(const std::string &name) const {
    return detail::text(tabiya_pgn_get_tag, get(), detail::c_text(name));
  }
  std::vector<std::string> tag_names() const {
    std::vector<std::string> names(detail::fetch(std::uint32_t{}, tabiya_pgn_tag_count, get()));
    for (std::uint32_t index = 0; index < names.size(); index++) {
      names[index] = detail::text(tabiya_pgn_tag_name, get(), index);
    }
    return names;
  }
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
  friend class PgnReader;
  Pgn() = default;
};

/// A stream of games: `while (auto pgn = reader.next()) ...`
class PgnReader : public detail::Owner<tabiya_reader, tabiya_reader_free> {
 public:
  /// A reader that you feed.
  PgnReader() { make(tabiya_reader_new); }
  explicit PgnReader(const std::string &path) { make(tabiya_reader_open, detail::c_text(path)); }

  void feed(std::string_view bytes) { check(tabiya_reader_feed(get(), bytes.data(), bytes.size())); }
  void finish() { check(tabiya_reader_finish(get())); }

  /// Nothing at the end, or if it must first be fed. A broken game goes to `on_broken` and is passed
  /// over. Without that it is thrown, and the next call goes on after it.
  std::optional<Pgn> next(const std::function<void(const Error &)> &on_broken = nullptr) {
    Pgn pgn;
    for (;;) {
      try {
        pgn.make(tabiya_reader_next_pgn, get());
        return pgn.get() ? std::optional<Pgn>(std::move(pgn)) : std::nullopt;
      } catch (const Error &error) {
        if (!on_broken || error.status() != TABIYA_ERROR_INVALID_DATA) throw;
        on_broken(error);
      }
    }
  }
  /// The line on which the last game began; after a broken one, that of the fault.
  std::uint64_t line() const { return detail::fetch(std::uint64_t{}, tabiya_reader_line, get()); }
};

}  // namespace tabiya

#endif  // TABIYA_PGN_HPP
