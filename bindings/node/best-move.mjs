// Tabiya from Node through koffi, with no native glue.
// Usage: npm install && TABIYA_LIBRARY=PREFIX/lib/libtabiya.so node best-move.mjs [FEN]

import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";

const library = koffi.load(process.env.TABIYA_LIBRARY ?? "libtabiya.so.1");
const [ERROR_TIMEOUT, NO_MOVE, NOTATION_SAN, MOVE_TEXT_CAPACITY] = [7, 0, 1, 24];

for (const name of ["game", "engine", "search", "report"]) koffi.opaque(`tabiya_${name}`);
// A struct may end early, as its size tells the library which fields it has.
const Limits = koffi.struct("tabiya_limits", { size: "uint32", flags: "uint32", depth: "uint32" });
const Summary = koffi.struct("tabiya_summary", {
  size: "uint32", is_final: "uint32", search_id: "uint64", status: "int32", best_move: "uint32",
});

const c = Object.fromEntries([
  "const char *tabiya_last_error()",
  "int32_t tabiya_game_new(_Out_ tabiya_game **game)",
  "int32_t tabiya_game_set_fen(tabiya_game *game, const char *fen, uint32_t flags)",
  "int32_t tabiya_game_format_move(tabiya_game *, uint32_t, uint32_t, uint8_t *text, size_t, size_t *)",
  "void tabiya_game_free(tabiya_game *game)",
  "int32_t tabiya_engine_new(_Out_ tabiya_engine **engine)",
  "int32_t tabiya_engine_start(tabiya_engine *, tabiya_game *, tabiya_limits *, void *, void *, _Out_ tabiya_search **)",
  "void tabiya_engine_free(tabiya_engine *engine)",
  "int32_t tabiya_search_wait(tabiya_search *search, int64_t timeout_ms, _Out_ tabiya_report **result)",
  "void tabiya_search_free(tabiya_search *search)",
  "int32_t tabiya_report_summary(tabiya_report *report, _Inout_ tabiya_summary *summary)",
  "void tabiya_report_free(tabiya_report *report)",
].map((declaration) => [declaration.match(/tabiya_(\w+)\(/)[1], library.func(declaration)]));

function check(status) {
  if (status !== 0) throw new Error(c.last_error());
}

async function bestMove(fen, depth) {
  const [game, engine, search, result] = [[null], [null], [null], [null]];
  try {
    check(c.game_new(game));
    if (fen) check(c.game_set_fen(game[0], fen, 0));
    check(c.engine_new(engine));
    check(c.engine_start(engine[0], game[0], { size: koffi.sizeof(Limits), flags: 0, depth }, null, null, search));
    // The search has threads of its own, and the event loop stays free.
    let status;
    while ((status = c.search_wait(search[0], 0, result)) === ERROR_TIMEOUT) await sleep(10);
    check(status);
    const summary = { size: koffi.sizeof(Summary), is_final: 0, search_id: 0, status: 0, best_move: 0 };
    check(c.report_summary(result[0], summary));
    if (summary.best_move === NO_MOVE) return "none";
    const text = Buffer.alloc(MOVE_TEXT_CAPACITY);
    check(c.game_format_move(game[0], summary.best_move, NOTATION_SAN, text, text.length, null));
    return text.toString("utf8", 0, text.indexOf(0));
  } finally {
    c.report_free(result[0]);
    c.search_free(search[0]);
    c.engine_free(engine[0]);
    c.game_free(game[0]);
  }
}

console.log(`Best move: ${await bestMove(process.argv[2], 8)}`);
