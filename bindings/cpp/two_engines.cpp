// A weak opponent plays on one engine while a second shows three lines of analysis.
// Usage: two_engines [FEN]
#include <cstdlib>
#include <iostream>

#include "tabiya.hpp"

using namespace std::chrono_literals;

int main(int argc, char **argv) try {
  tabiya::Game game = argc > 1 ? tabiya::Game(argv[1]) : tabiya::Game();
  std::cout << game.legal_moves().size() << " legal moves:";
  for (tabiya::Move move : game.legal_moves()) std::cout << ' ' << game.format(move);
  std::cout << '\n';

  tabiya::Engine opponent, analyst;
  opponent.set_option("UCI_LimitStrength", true);
  opponent.set_option("UCI_Elo", 800);
  analyst.set_option("MultiPV", 3);

  for (int ply = 0; ply < 2 && game.state().outcome == TABIYA_OUTCOME_NONE; ply++) {
    // The lambda runs on the analyst's thread, so it has its own copy of the game.
    tabiya::Search analysis = analyst.start(game, tabiya::Limits().depth(6), [game](const tabiya::Report &report) {
      std::cout << (report.is_final() ? "Final" : "So far") << ", " << report.summary().nodes << " nodes\n";
      for (const tabiya::Line &line : report.lines()) {
        std::cout << (line.is_mate() ? "  mate " : "  cp ") << line.score << "  " << game.format(line) << '\n';
      }
    });
    tabiya::Move move = opponent.search(game, tabiya::Limits().move_time(100ms)).best_move();
    analysis.wait();
    std::cout << "The opponent plays " << game.format(move) << '\n';
    game.play(move);
  }
} catch (const tabiya::Error &error) {
  std::cerr << "error: " << error.what() << '\n';
  return EXIT_FAILURE;
}
