// The arbiter's view of one game, with every ruling that can be made on it.

import { h, opponent } from "/static/shared/dom.js";
import { button, dialog, field, input, pair, select, toast } from "/static/shared/forms.js";
import { Alerts } from "./alerts.js";
import { GameView } from "./game.js";
import { tableOf, troubleAt } from "./tables.js";

const TIME = /^(?:(\d+):)?(\d+):([0-5]\d)$/;

function milliseconds(text) {
  const parts = TIME.exec(text.trim());
  if (!parts) throw new Error("Write the time as minutes and seconds, like 2:00 or 1:05:00.");
  return ((Number(parts[1] ?? 0) * 60 + Number(parts[2])) * 60 + Number(parts[3])) * 1000;
}

/** The side that has lost on time. */
const flagged = ({ result }) => result?.reason === "time" && opponent(result.winner);

const reasonField = () => field("Reason", input("reason", "", { maxlength: 500 }), "For the audit trail.");

export class RulingView extends GameView {
  constructor(live, id) {
    super(live, id);
    this.alerts = new Alerts(live, id);
    const act = (label, run, icon) => button(label, () => this.game && run(label), { icon });
    const plain = (label, action, text, icon) =>
      act(label, () => this.#ask(label, h("p", {}, text), () => ({ action })), icon);
    this.pause = act("Pause", () => this.#rule({ action: "pause" }), "pause");
    this.resume = act("Resume", () => this.#rule({ action: "resume" }), "play");
    this.huff = act("Huff", (label) => this.#huff(label), "hand");
    this.reopen = plain("Reopen the game", "reopen", "The result is withdrawn, every move stays, and the clock runs.", "play");
    this.reopen.hidden = true;
    const rulings = [
      this.reopen,
      this.pause,
      this.resume,
      plain("Take back", "takeback", "The last move, or the fault, is undone. Have the pieces put back.", "undo"),
      act("Correct a move", (label) => this.#move(label), "edit"),
      act("Set the position", (label) => this.#position(label), "edit"),
      act("Change a clock", (label) => this.#clock(label), "clock"),
      act("Give a result", (label) => this.#result(label), "flag"),
      plain("Draw claim", "claim", "The table checks the claim, and ends the game if it holds.", "tick"),
      this.huff,
      plain("Add a note", "note", "A caution or a remark, for the audit trail.", "edit"),
      plain("Next game", "next", "The table closes this game, and asks for the next to be set up.", "last"),
      act("Play afresh", (label) => this.#afresh(label), "flip"),
    ];
    this.side.prepend(this.alerts.element);
    this.side.append(h("div", { class: "rulings", role: "group", "aria-label": "Rulings" }, rulings));
  }

  draw() {
    super.draw();
    this.alerts.draw();
    this.huff.hidden = this.live.desk?.conditions.laws !== "classic";
    if (this.game) this.call.draw(this.words(this.game));
  }

  words(game) {
    const table = tableOf(this.live, game.board);
    this.pause.hidden = table?.playing === game.id && table.health.paused;
    this.resume.hidden = !this.pause.hidden;
    this.reopen.hidden = !game.result?.reopenable || table?.playing !== game.id;
    const side = flagged(game);
    const hasTime = Boolean(side && game.clocks?.[side]) && !this.reopen.hidden;
    this.reopen.classList.toggle("primary", hasTime);
    if (hasTime) return { kind: "task", text: `${game.names[side]} has time again. To play on, reopen the game.` };
    return (!game.result && troubleAt(this.live, game)) || super.words(game);
  }

  async #rule(ruling) {
    await this.live.api(`/games/${this.id}/ruling`, ruling);
    toast("Done, and written in the audit trail.");
  }

  #ask(title, content, build) {
    const submit = (values) => this.#rule({ ...build(values), reason: values.reason });
    return dialog(title, [content, reasonField()], { action: "Rule", submit });
  }

  #sides(words = (name) => name) {
    const { first } = this.live.event;
    const label = (side) => [side, words(`${this.game.names[side]} (${side})`)];
    return Object.fromEntries([first, opponent(first)].map(label));
  }

  #move(title) {
    const plies = this.game.steps.filter((step) => step.ply);
    const label = ({ ply, number, side, move }) => [ply, `${number}. ${side}: ${move}`];
    const choices = { ...Object.fromEntries(plies.map(label)), [plies.length + 1]: "The next move" };
    const which = field("Move", select("ply", choices, String(plies.length || 1)));
    const right = field("Should be", input("move", "", { required: true }), "Later moves stay if they are legal.");
    return this.#ask(title, pair(which, right), ({ ply, move }) => ({ action: "move", ply, move }));
  }

  #position(title) {
    const hint = "Empty it to go on from the board as it stands. K marks a king.";
    const fen = field("Position (FEN)", input("fen", this.game.position.fen, { maxlength: 2000 }), hint);
    return this.#ask(title, fen, ({ fen }) => ({ action: "position", fen }));
  }

  #clock(title) {
    const how = select("how", { add: "Add", take: "Take off", set: "Set to" });
    const content = [
      field("Player", select("side", this.#sides(), flagged(this.game))),
      pair(field("Change", how), field("Time", input("time", "2:00", { required: true }))),
    ];
    return this.#ask(title, content, ({ side, how, time }) => {
      const ms = milliseconds(time) * (how === "take" ? -1 : 1);
      return { action: "clock", side, ms, relative: how !== "set" };
    });
  }

  #result(title) {
    const others = { draw: "Drawn", neither: "Both forfeit", none: "As the table has it" };
    const choices = select("result", { ...this.#sides((name) => `${name} wins`), ...others });
    return this.#ask(title, field("Result", choices), ({ result }) => ({
      action: "result",
      result: result === "none" ? null : result,
    }));
  }

  #huff(title) {
    const square = field("Square", input("square"), "Only if several pieces could have jumped.");
    const named = (text) => Object.entries(this.live.event.labels).find(([, name]) => name === text);
    return this.#ask(title, square, ({ square }) => ({
      action: "huff",
      square: named(square)?.[0] ?? (square || null),
    }));
  }

  #afresh(title) {
    const text = "The game and its result are annulled, and it is played again from the start.";
    const submit = async ({ reason }) => {
      await this.live.api(`/games/${this.id}/afresh`, { reason });
      location.hash = "#/boards";
    };
    return dialog(title, [h("p", {}, text), reasonField()], { action: "Annul the game", kind: "danger", submit });
  }
}
