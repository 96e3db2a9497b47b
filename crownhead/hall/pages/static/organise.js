// Running the event: its conditions, players and pairings, and starting each round.

import { capital, fill, h, refill } from "/static/shared/dom.js";
import { attempt, button, check, dialog, field, input, pair, saidBack, select } from "/static/shared/forms.js";
import { clockField, controlWords, durationWords, inSeconds } from "/static/shared/time.js";
import { Heading, delayText } from "./live.js";
import { roundSheet } from "./results.js";
import { checkList } from "./tables.js";

const MAX_SHEET_BYTES = 2_000_000;

function base64Of(file) {
  if (file.size > MAX_SHEET_BYTES) throw new Error("That file is too long; save only the list, as CSV.");
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("That file cannot be read; choose it again."));
    reader.readAsDataURL(file);
  });
}

function load(live, what, hint) {
  const chooser = h("input", { type: "file", name: "file", accept: ".csv,.tsv,.txt", required: true });
  async function submit({ file }) {
    const { notice } = await live.api(`/${what}`, { base64: await base64Of(file) });
    if (notice) dialog("Check the names", h("p", {}, `${capital(notice)}.`));
  }
  return dialog(`Load the ${what}`, field("CSV file", chooser, hint), { action: "Load", submit });
}

function pairAll(live) {
  const systems = {
    "round-robin": "Round robin",
    "double-round-robin": "Double round robin",
    match: "Match of two players",
  };
  const rounds = input("rounds", 4, { type: "number", min: 1, required: true });
  const content = pair(field("System", select("system", systems)), field("Rounds of a match", rounds));
  const submit = (values) => live.api("/pair", values);
  return dialog("Pair the whole event", content, { action: "Pair", submit });
}

function amend(live) {
  const { conditions: now, decks } = live.desk;
  const number = (name) => input(name, now[name], { type: "number", min: 0, step: "any", required: true });
  const ballots = select("ballot", Object.fromEntries(decks.map((deck) => [deck, deck])), now.ballot);
  const scoring = select("scoring", { game: "By game", round: "By round" }, now.scoring);
  const delay = number("delay");
  const behind = saidBack(delay, () => durationWords(Number(delay.value)));
  const content = [
    clockField("Time control", now.clock),
    pair(field("Ballot", ballots), field("Games a round", number("games"))),
    pair(field("Scoring", scoring), field("Delay in seconds", delay, behind)),
    check("ballot_on_clock", "Ballot moves count for the clock", now.ballot_on_clock),
    check("flag_ends_game", "A fallen flag ends the game", now.flag_ends_game),
    h("small", {}, "Scoring and the delay change at once, and the rest from the next round."),
  ];
  const submit = (values) =>
    live.api("/conditions", {
      ...values,
      clock: inSeconds(values.clock),
      ballot_on_clock: "ballot_on_clock" in values,
      flag_ends_game: "flag_ends_game" in values,
    });
  return dialog("Conditions", content, { action: "Save", submit });
}

function start(live) {
  const { next: number } = live.desk;
  const text = "Each table is sent its names, ballot and time control. One that is out of touch gets them when it is back.";
  const submit = async () => {
    await live.api("/start", { number });
    location.hash = "#/boards";
  };
  const content = [checkList(live.desk), h("p", {}, text)];
  return dialog(`Start round ${number}`, content, { action: "Start", submit });
}

function withdraw(live) {
  const number = live.desk.next - 1;
  const text = h("p", {}, "This undoes the start, so that the pairings or the conditions can be changed.");
  const submit = () => live.api("/withdraw", { number });
  return dialog(`Withdraw round ${number}`, text, { action: "Withdraw", kind: "danger", submit });
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function terms(now) {
  const lines = {
    Game: `${capital(now.variant)}, ${now.laws === "wcdf" ? "WCDF" : now.laws} laws`,
    Clock: capital(controlWords(now.clock)),
    Ballot: now.ballot === "go-as-you-please" ? "Go as you please" : `${capital(now.ballot)}, seed ${now.seed}`,
    Rounds: `${counted(now.games, "game")} each, scored by ${now.scoring}`,
    Broadcast: delayText(now.delay) || "Live",
  };
  const line = ([name, text]) => [h("dt", {}, name), h("dd", {}, text)];
  return h("dl", { class: "terms" }, Object.entries(lines).map(line));
}

function cards(live) {
  const { conditions: now, players, next, paired, unfinished } = live.desk;
  const card = (title, body, ...buttons) =>
    h("section", { class: "card padded" }, h("h2", {}, title), body, h("div", { class: "buttons" }, buttons));
  const upload = (what, hint) => button(`Load ${what}`, () => load(live, what, hint), { icon: "upload" });
  const over = live.event.rounds && !paired ? "Every paired round has been played." : "";
  const state = unfinished
    ? `Round ${next - 1} has ${counted(unfinished, "game")} still to finish.`
    : over || (paired ? `Round ${next} is ready to start.` : "Nothing is paired yet.");
  const ready = { icon: "play", kind: "primary", disabled: !paired || unfinished > 0 };
  return [
    card("Conditions", terms(now), button("Change", () => amend(live), { icon: "edit" })),
    card(
      "Players and pairings",
      h("p", {}, `${counted(players, "player")}, ${counted(live.event.rounds, "round")} paired.`),
      upload("players", "A column Name; if you wish, Number and Club."),
      upload("pairings", "Columns Black and White; if you wish, Round and Board."),
      button("Round robin or match", () => pairAll(live)),
    ),
    card(
      "Play",
      h("p", {}, state),
      paired && button(`Start round ${next}`, () => start(live), ready),
      unfinished > 0 && button(`Withdraw round ${next - 1}`, () => withdraw(live)),
    ),
  ];
}

export function eventView(live) {
  const [heading, steps, coming] = [new Heading(), h("div", { class: "stack" }), h("div")];
  return {
    element: h("div", { class: "column" }, heading.element, steps, coming),
    draw() {
      heading.draw(live.event);
      if (!live.desk) return;
      const { alerts, tables, ...desk } = live.desk;
      if (!refill(steps, [desk, live.event], () => cards(live))) return;
      attempt(async () => {
        const round = (await live.api("/rounds")).find(({ number }) => number === live.desk.next);
        fill(coming, round ? roundSheet(round) : null);
      });
    },
  };
}
