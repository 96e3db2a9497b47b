// The broadcast.

import { fill } from "/static/shared/dom.js";
import { link } from "/static/shared/forms.js";
import { boardsView } from "./boards.js";
import { GameView } from "./game.js";
import { Live, frame } from "./live.js";
import { file, roundsView, standingsView } from "./results.js";
import { overlay, projector } from "./screens.js";

const live = new Live("");
live.onNews = () => (document.title = live.event.name);
const [, screen, board] = location.pathname.split("/");
if (screen) {
  const view = screen === "overlay" ? overlay(live, Number(board)) : projector(live);
  fill(document.body, view.element);
  live.show(view);
} else {
  const tools = [file(live, "PDN", "round.pdn"), link("Projector", "/projector", { icon: "screen" })];
  frame(
    live,
    { boards: "Boards", standings: "Standings", rounds: "Rounds" },
    {
      boards: () => boardsView(live, { tools }),
      standings: standingsView,
      rounds: roundsView,
      game: (live, id) => new GameView(live, id),
    },
  );
}
