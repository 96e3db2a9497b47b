// The referee's less usual commands, each with its dialog.

import { sceneOf } from "../shared/board.js";
import { h, opponent } from "../shared/dom.js";
import { button, dialog, field, input, pair, select, toast } from "../shared/forms.js";
import { api } from "../shared/link.js";
import { correctMove } from "./corrections.js";
import { editPosition } from "./editor.js";
import { nameFields } from "./new-game.js";
import { command, handOver, post, table } from "./table.js";

const sideField = (label, chosen = table.state.position.turn) =>
  field(label, select("side", table.state.names, chosen));

const resign = () =>
  dialog("Resign", sideField("Who resigns"), {
    action: "Resign",
    kind: "danger",
    submit: ({ side }) => command(`RESIGN ${side}`),
  });

const agreeDraw = () =>
  dialog("Agree a draw", h("p", {}, "Do both players agree? This ends the game."), {
    action: "Draw",
    submit: () => command("DRAW"),
  });

function declareResult() {
  const { black, white } = table.state.names;
  const results = { black: `${black} wins`, white: `${white} wins`, draw: "Draw" };
  return dialog("The arbiter's result", field("Result", select("result", results)), {
    action: "Declare",
    submit: ({ result }) => command(`RESULT ${result}`),
  });
}

export function adjustClock() {
  const { result } = table.state;
  const flagged = result?.reason === "time" ? opponent(result.winner) : undefined;
  const ways = { "+": "Add", "-": "Take away", "=": "Set to" };
  const time = input("time", "2:00", { required: true, pattern: "[0-9:]+" });
  const change = pair(field("Change", select("way", ways)), field("Minutes:seconds", time));
  return dialog("Adjust a clock", [sideField("Whose", flagged), change], {
    action: "Adjust",
    submit: ({ side, way, time }) => command(`CLOCK ${side} ${way.replace("=", "")}${time}`),
  });
}

function rename() {
  const { tags } = table.state;
  const round = field("Round", input("round", tags.Round));
  const occasion = pair(field("Event", input("event", tags.Event)), round);
  return dialog("Names", [nameFields(tags), occasion], {
    action: "Save",
    submit: (form) => post("/api/tags", form),
  });
}

export function correctPosition() {
  const { state } = table;
  const { pieces, marks } = sceneOf(state);
  // It starts from the board as it stands, as far as that is known.
  for (const square of marks.fill) if (!marks.clear.includes(square)) delete pieces[square];
  for (const square of marks.clear) if (pieces[square] === "?") delete pieces[square];
  const standing = { ...state, pieces, turn: state.position.turn };
  return editPosition("Correct the position", "Play on from here", standing, (fen) =>
    command(`ACCEPT ${fen}`),
  );
}

async function correctLastMove() {
  const game = await api("/api/game");
  return correctMove(game, game.steps.length - 1);
}

async function setDelay() {
  const { delay } = await api("/api/state?view=public");
  const seconds = input("seconds", delay, { type: "number", min: 0, step: "any", required: true });
  const hint = "Whoever has no PIN sees the game this much later.";
  return dialog("Broadcast delay", field("Seconds", seconds, hint), {
    action: "Set",
    submit: (form) => post("/api/delay", { seconds: Number(form.seconds) }),
  });
}

async function becomeLever() {
  const why =
    "This phone will lie between the players, so it is locked: it can press the clock, and " +
    "cannot see the arbiter's calls until the PIN is given again.";
  const silent = ["tournament", "record"].includes(table.state.terms.mode);
  const handing = { action: "Hand over", submit: handOver };
  if (!silent || (await dialog("Use as the lever", h("p", {}, why), handing))) {
    location.hash = "#/lever";
  }
}

async function iAdjust() {
  await command("ADJUST");
  toast("Until the next move, a lifted piece is not a touched piece.");
}

export function moreActions() {
  const { result, clocks } = table.state;
  const [inPlay, timed] = [(act) => !result && act, (act) => clocks && act];
  const groups = {
    Play: {
      Resign: inPlay(resign),
      "Agree a draw": inPlay(agreeDraw),
      "Claim a draw": inPlay(() => command("CLAIM")),
      "I adjust": inPlay(iAdjust),
      "Use as the lever": timed(becomeLever),
      "Step through": () => (location.hash = "#/games/now"),
    },
    "Put right": {
      "Correct a move": correctLastMove,
      "Correct position": correctPosition,
      "Adjust a clock": timed(adjustClock),
      Names: rename,
      "Declare result": declareResult,
      "Broadcast delay": setDelay,
    },
  };
  function choice([label, act]) {
    const choose = ({ target }) => {
      target.closest("dialog").close();
      return act();
    };
    return button(label, choose, { disabled: !act });
  }
  const group = ([name, acts]) =>
    h("div", { class: "menu" }, h("h3", {}, name), Object.entries(acts).map(choice));
  return dialog("This game", Object.entries(groups).map(group));
}
