// Correcting the record: of the game being played through the referee, of others in the store.

import { Board } from "../shared/board.js";
import { fill, h } from "../shared/dom.js";
import { check, dialog, field, input, pair, select, toast } from "../shared/forms.js";
import { numbered } from "../shared/game.js";
import { nameFields } from "./new-game.js";
import { flipped } from "./stage.js";
import { command, post, table } from "./table.js";

export const RESULTS = {
  black: "Black won",
  white: "White won",
  draw: "Drawn",
  unfinished: "Unfinished",
};

/** Change a stored game. It is refused if the game is no longer as its review shows it. */
export const edit = ({ id, edition }, changes) => post(`/api/games/${id}/edit`, { ...changes, edition });

/** `game` is a review, with an `id` if it is stored; `index` is the step first offered. */
export function correctMove(game, index) {
  const positions = [game.start, ...game.steps.map((step) => step.position)];
  const plies = game.steps.filter((step) => step.ply).length;
  const steps = [...game.steps, { ply: plies + 1 }];
  const words = (step) => (step.move ? numbered(step, game) : "One more move");
  const offered = steps.flatMap((step, n) => (step.ply ? [[n, words(step)]] : []));
  const which = select("step", Object.fromEntries(offered), String(Math.max(0, index)));
  const [move, board] = [h("select", { name: "move", required: true }), new Board()];
  (which.onchange = () => {
    const [before, step] = [positions[which.value], steps[which.value]];
    const others = before.legal.filter((legal) => legal !== step.move);
    const none = h("option", { value: "" }, others.length ? "Choose…" : "Nothing else was legal");
    fill(move, none, others.map((legal) => h("option", {}, legal)));
    const arrows = step.path ? [{ path: step.path, kind: "back" }] : [];
    const scene = { rows: game.board, labels: game.labels, pieces: before.pieces, arrows };
    board.draw({ ...scene, flipped: flipped.get() });
  })();
  const later = game.id
    ? check("cut", "Make the moves that follow a variation")
    : h("small", {}, "The later moves stay for as long as they are still legal.");
  const content = [
    h("div", { class: "editor" }, board.element),
    pair(field("Recorded", which), field("Really played", move)),
    later,
  ];
  async function submit(form) {
    const { ply } = steps[form.step];
    if (game.id) {
      const { news } = await edit(game, { ply, moves: form.move, cut: "cut" in form });
      return news && toast(news);
    }
    const upTo = ({ steps }) => String(steps.slice(0, Number(form.step) + 1).map(({ move }) => move));
    if (upTo(game) !== upTo(table.state)) throw new Error("The game has changed since it was shown; look at it again.");
    return command(`CORRECT ${ply} ${form.move}`);
  }
  return dialog("Correct a move", content, { action: "Correct", submit });
}

export function editDetails(game) {
  const { id, tags, result, history } = game;
  const tag = (name, more) => field(name, input(name.toLowerCase(), tags[name], more));
  const was = result ? (result.winner ?? "draw") : "unfinished";
  const content = [
    nameFields(tags),
    pair(field("Result", select("result", RESULTS, was)), tag("Date", { placeholder: "2025.03.14" })),
    pair(tag("Event"), tag("Round")),
    history.length > 1 && check("restore", "Undo every edit, and go back to the original"),
    h("small", {}, "The original is always kept."),
  ];
  function submit(form) {
    const before = { ...tags, Result: was };
    const differs = ([name, text]) => text !== (before[name[0].toUpperCase() + name.slice(1)] ?? "");
    const changes = Object.fromEntries(Object.entries(form).filter(differs));
    return edit(game, "restore" in form ? { restore: true } : changes);
  }
  return dialog(`Edit game ${id}`, content, { action: "Save", submit });
}
