// One game at a glance.

import { Board } from "./board.js";
import { h, opponent } from "./dom.js";
import { Player } from "./game.js";

/** A board between its players. Whoever starts sits at the bottom, as in the books. */
export class Table {
  #players = [new Player("far"), new Player("near")];

  /** `live` has the `link`, and an `event` that gives the variant's board. */
  constructor(live, { small = false } = {}) {
    this.live = live;
    this.board = new Board({ small });
    const [far, near] = this.#players.map((player) => player.element);
    this.element = h("div", { class: "table" }, far, this.board.element, near);
  }

  draw(game, { position, last } = game, marks = {}) {
    const { board: rows, labels, first } = this.live.event;
    this.game = game;
    const flipped = first === "black";
    this.board.draw({ rows, labels, pieces: position.pieces, marks: { last, ...marks }, flipped });
    this.#players[0].draw(opponent(first), game);
    this.#players[1].draw(first, game);
    this.tick();
  }

  tick() {
    for (const { clock, side } of this.#players) {
      clock.draw(this.game?.clocks, side, this.live.link.now());
    }
  }
}
