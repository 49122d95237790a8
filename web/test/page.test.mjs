/** The page from end to end. With SCREENSHOTS set to a directory, it leaves a picture of each view there. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve, startBrowser, TARGET } from "../../bindings/js/test/tools.mjs";

const [browser, site] = await Promise.all([startBrowser(), serve(join(TARGET, "site"))]);
after(() => Promise.all([browser.close(), site.close()]));

const DEVICES = {
  desktop: { viewport: { width: 1200, height: 820 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
};
const LEGALS_MATE = `[White "Légal"]
[Black "Saint Brie"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 (3... Be7 {solid}) 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0`;

/** Runs a test on a new profile. It fails on an uncaught error, and on a request to any other host. */
function onPage(name, device, steps) {
  test(`${name} (${device})`, async () => {
    const context = await browser.newContext(DEVICES[device]);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    context.on("request", (request) => request.url().includes(site.url) || faults.push(request.url()));
    page.on("dialog", (dialog) => (dialog.type() === "confirm" || faults.push(dialog.message())) && dialog.accept());
    await page.goto(site.url);
    await steps(new Visitor(page, device));
    assert.deepEqual(faults, []);
    await context.close();
  });
}

class Visitor {
  constructor(page, device) {
    this.page = page;
    this.device = device;
  }

  press = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" }).click();
  visit = (name) => this.page.getByRole("link", { name, exact: true }).click();
  see = (text) => this.page.getByText(text).first().waitFor();
  seeFen = (part) => this.page.locator(`[data-fen*="${part}"]`).waitFor();
  seeMoves = (count) => this.page.waitForFunction((n) => document.querySelectorAll(".move").length === n, count);
  square = (name) => this.page.locator(`rect[data-square="${name}"]`);

  /** A finger taps twice, and a mouse drags. */
  async move(from, to) {
    await this.page.locator(".board.input-enabled").waitFor();
    if (this.device === "desktop") return this.square(from).dragTo(this.square(to), { steps: 4 });
    await this.square(from).tap();
    await this.square(to).tap();
  }

  async type(move) {
    await this.page.locator(".board.input-enabled").waitFor();
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  async paste(pgn) {
    await this.visit("Games");
    await this.page.getByLabel("PGN", { exact: true }).fill(pgn);
    await this.press("Open the PGN");
  }

  async setUp(fen) {
    await this.visit("Set up");
    await this.page.getByLabel("FEN").fill(fen);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path(), "utf8").replace(/\s+/g, " ");
  }

  async picture(view) {
    const overflow = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(overflow <= DEVICES[this.device].viewport.width, `${view} is ${overflow} pixels wide`);
    if (!process.env.SCREENSHOTS) return;
    await this.page.waitForTimeout(600);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${this.device}-${view}.png`), fullPage: true });
  }
}

for (const device of Object.keys(DEVICES)) {
  onPage("a game with clocks, a hint and a take-back lasts through a reload", device, async (you) => {
    await you.page.getByLabel("Clock").selectOption("5+0");
    await you.picture("new-game");
    await you.press("Start the game");
    await you.move("e2", "e4");
    await you.seeMoves(2);
    await you.press("Hint");
    await you.page.locator(".arrow-best").waitFor({ state: "attached" });
    await you.see(/^4:5[0-8]$/);
    await you.picture("play");
    await you.page.reload();
    await you.seeMoves(2);
    assert.match(await you.page.getByRole("timer").last().textContent(), /^4:/);
    await you.press("Take back");
    await you.seeMoves(0);
    await you.move("d2", "d4");
    await you.seeMoves(2);
    await you.press("Resign");
    await you.see("Black wins by resignation");
    await you.press("Analyse the game");
    assert.match(await you.download("Export PGN"), /\[Black "Tabiya 1200"\].* 1\. d4 \S+ 0-1/);
  });

  onPage("a pasted game is reviewed, and its puzzle solved", device, async (you) => {
    await you.paste(LEGALS_MATE);
    await you.press("Review the game");
    await you.press(/^Blunder/);
    await you.page.locator(".move", { hasText: "Bxd1??" }).click();
    await you.see("This allows mate in 2");
    await you.see("Philidor Defense");
    await you.see("+M2");
    await you.picture("review");
    assert.match(await you.download("Export the review"), /solid.*Bxd1 \$4/);
    await you.press("Find puzzles");
    await you.press(/^Solve its/);
    await you.page.reload();
    while (!(await you.page.getByText(/^\d+…\s\S+$/).textContent()).includes("Bxd1")) await you.press("Next puzzle");
    await you.move("c3", "d1");
    await you.see("Nxd1 is not the move");
    await you.picture("puzzle");
    await you.move("c4", "f7");
    await you.seeFen("1kB1p");
    await you.move("c3", "d5");
    await you.see("Solved.");
    await you.see("You have solved 1");
    await you.visit("Games");
    await you.picture("games");
  });

  onPage("a position is set up and analysed, with a promotion and a variation", device, async (you) => {
    await you.setUp("7k/P7/8/8/8/8/8/8 w");
    await you.see("White has no king");
    await you.press("white king");
    await you.square("e1").click();
    await you.picture("setup");
    await you.press("Analyse this position");
    await you.see(/depth \d+/);
    await you.move("a7", "a8");
    await you.picture("promotion");
    await you.press("white rook");
    await you.seeFen("R6k");
    await you.press("Back");
    await you.seeFen("7k/P7");
    await you.type("Kf2");
    await you.page.locator(".variation").waitFor();
    await you.picture("analysis");
    await you.page.reload();
    assert.match(await you.download("Export PGN"), /1\. a8=R\+ \(1\. Kf2\)/);
  });
}

onPage("Chess960 as Black, and a loss on time", "desktop", async (you) => {
  await you.page.clock.install();
  await you.page.getByLabel("You play").selectOption("black");
  await you.page.getByLabel("Rules").selectOption("chess960");
  await you.page.getByLabel("Clock").selectOption("1+0");
  await you.press("Start the game");
  await you.seeMoves(1);
  await you.type("a6");
  await you.seeMoves(3);
  await you.see("Your move.");
  await you.page.locator(".board.input-enabled").waitFor();
  await you.page.clock.fastForward(61_000);
  await you.see("White wins by timeout");
  await you.press("Analyse the game");
  assert.match(await you.download("Export PGN"), /\[Variant "Chess960"\]/);
});

onPage("a mate ends a game from a set position, and a king castles onto its rook", "phone", async (you) => {
  await you.setUp("4rkr1/4p1p1/8/8/8/8/8/6KR w K");
  await you.page.getByLabel("Chess960").check();
  await you.press("Play from here");
  await you.press("Start the game");
  await you.move("g1", "h1");
  await you.see("White wins by checkmate");
});

onPage("only one tab plays a game", "desktop", async (you) => {
  await you.press("Start the game");
  await you.see("Your move.");
  const second = new Visitor(await you.page.context().newPage(), "desktop");
  await second.page.goto(site.url);
  await second.press("Play it here");
  await you.see("open in another tab");
  await second.type("e4");
  await Promise.all([you.seeMoves(2), second.seeMoves(2)]);
  await second.page.close();
  await you.type("Nf3");
  await you.seeMoves(4);
});

onPage("the keyboard moves the pieces and steps through a game", "desktop", async (you) => {
  await you.visit("Analyse");
  await you.page.locator(".board.input-enabled").waitFor();
  await you.page.getByRole("application").focus();
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "Enter"]) await you.page.keyboard.press(key);
  await you.seeFen("P7/1PPPPPPP");
  await you.type("Ke5");
  await you.see(/'Ke5' is not a legal move/);
  await you.page.getByRole("button", { name: "Flip" }).press("Enter");
  await you.page.keyboard.press("ArrowLeft");
  await you.seeFen("8/PPPPPPPP");
  await you.square("e4").click();
  await you.page.keyboard.press("ArrowRight");
  await you.seeFen("P7/1PPPPPPP");
});

onPage("text from a PGN stays text, and a broken game is named beside the good ones", "desktop", async (you) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `[White "${markup} Müller"]\r\n\r\n{first} 1. e4 {${markup}} -- 2. d4 *\r\n\r\n1. e5 *\r\n`;
  await you.visit("Games");
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") };
  await you.page.getByLabel("Open a PGN file").setInputFiles(file);
  await you.see(/could not be read: line 5/);
  await you.press("Open");
  await you.press("End");
  await you.seeFen("3PP3");
  await you.see(`${markup} Müller`);
  assert.equal(await you.page.locator("img").count(), 0);
  assert.ok((await you.download("Export PGN")).includes(`{first} 1. e4 {${markup}} 1... -- 2. d4`));
});

onPage("it works offline after one visit", "desktop", async (you) => {
  await you.page.waitForFunction(() => navigator.serviceWorker.controller);
  site.refused = /./;
  try {
    await you.page.reload();
    await you.press("Start the game");
    await you.type("e4");
    await you.seeMoves(2);
    await you.paste("1. e4 e5 2. Nf3 Nc6 3. Bc4 Qg5 4. Nxg5 1-0");
    await you.press("Review the game");
    await you.see("Blunder 1");
  } finally {
    site.refused = /$^/;
  }
});

onPage("stored games open, and those that cannot are reported and kept", "desktop", async (you) => {
  const stored = readFileSync(new URL("stored-version-1.json", import.meta.url), "utf8");
  const records = {
    [JSON.parse(stored).game.id]: stored,
    cut: stored.slice(0, 50),
    new: '{"format":"tabiya-game","version":2}',
  };
  await you.page.evaluate((records) => {
    for (const [id, text] of Object.entries(records)) localStorage.setItem(`tabiya-game:${id}`, text);
  }, records);
  await you.page.reload();
  await you.see("is damaged");
  await you.see("a newer version");
  await you.visit("Games");
  await you.page.getByRole("link", { name: /You – Tabiya/ }).click();
  await you.see("Blunder 1");
  await you.see("Solve its puzzle");
  assert.equal(await you.page.evaluate(() => localStorage.length), 3);
});

onPage("it says so when it cannot save, and goes on", "desktop", async (you) => {
  await you.page.evaluate(() => {
    for (let size = 2 ** 22; size > 8; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await you.press("Start the game");
  await you.see("cannot be saved");
  await you.type("e4");
  await you.seeMoves(2);
});
