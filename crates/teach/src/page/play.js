// Playing a game: against the engine, or both sides.

import { Board } from "./board.js";
import { drawChart } from "./chart.js";
import { ending, hint, isGoingRound, isYourChoice, latestMoves, situation } from "./commentary.js";
import { drawTurns } from "./dice.js";
import { all, areAnswersHidden, byId, enable, field, fill, make } from "./dom.js";
import { AT_HAND, SEATS, advantage, amountOf, drawAtRandom, isChanceNode, keyOf, plyAfter, pointsAt, prospectOf } from "./game.js";
import { Trouble, notify } from "./notice.js";
import { drawPicture } from "./picture.js";
import { markTrace } from "./trace.js";
import { brief, fate } from "./words.js";
/** @import { Rating } from "./board.js" */
/** @import { Ply } from "./game.js" */
/** @import { Amount, Line, Move, Seat, Source } from "./types.js" */

/** In milliseconds: long enough to see a move land before the next one does. */
const PAUSE = 700;

/** @type {Record<string, Seat[] | undefined>} */
const SIDES = { blue: [0], orange: [1], both: [0, 1] };

/** What can be done when a position was not solved, by the cause. @type {Record<string, string | undefined>} */
const WITHOUT_VALUES = {
  size: "With no values you can still play both sides, or choose a smaller game.",
  cancelled: "With no values you can still play both sides.",
  rules: "Mend the rules, and start the explorer again.",
};

export class Play {
  /** @type {Ply[]} */
  line = [];
  you = "blue";
  isScored = false;
  /** Whether a mistake is pointed out even while answers are hidden. */
  isCoached = false;
  /** Whether values are shown from MAX's side, and not from the mover's. */
  #isFromMax = false;
  #hasChance = false;
  /** Called when the line or the sides change: by the person's doing, or by the engine's. @type {(byPerson: boolean) => void} */
  onChange = () => {};
  /** @type {Source | undefined} */
  #source;
  #work = new AbortController();
  #isMoving = false;
  #wantsHint = false;
  #board = new Board(byId("board"), byId("moves"), (move) => this.#choose(keyOf(move)));

  constructor() {
    byId("hint").addEventListener("click", () => {
      this.#wantsHint = true;
      this.render();
    });
    byId("undo").addEventListener("click", () => this.#goBack(this.lastChoice + 1));
    byId("restart").addEventListener("click", () => this.#goBack(1));
    byId("show-values").addEventListener("change", () => this.render());
    byId("sides").addEventListener("change", (event) => {
      this.you = /** @type {HTMLInputElement} */ (event.target).value;
      this.#goBack(this.line.length);
    });
    byId("typed").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#choose(field("typed-move").value.trim());
    });
  }

  /** @returns {Seat[]} */
  get yours() {
    return SIDES[this.you] ?? [];
  }

  /** @returns {string[]} */
  get keys() {
    return this.line.flatMap((ply) => (ply.move ? [keyOf(ply.move)] : []));
  }

  /** @returns {Ply} */
  get now() {
    return this.line[this.line.length - 1];
  }

  /**
   * @param {Source} source
   * @param {Line} given
   * @param {?string} you By default, the side that starts.
   * @returns {void}
   */
  begin(source, { heading, plies: [first, ...later] }, you) {
    const points = heading.points.map(amountOf);
    this.line = [{ node: first.node, seat: heading.seat, points: heading.seat === 0 ? points : points.reverse() }];
    this.#extend(later);
    const isAlone = heading.objective !== "versus";
    byId("sides").hidden = isAlone;
    this.you = you && !isAlone && Object.hasOwn(SIDES, you) ? you : Object.keys(SIDES)[heading.seat];
    for (const name of all(document.body, "[data-seat-name]")) name.textContent = SEATS[Number(name.dataset.seatName)] ?? "";
    this.#isFromMax = heading.isFromMax;
    this.#hasChance = heading.hasChance;
    [this.#source, this.isScored] = [source, heading.isScored];
    this.#proceed();
  }

  /** @returns {void} */
  stop() {
    this.#work.abort();
  }

  /**
   * @param {Line["plies"]} plies
   * @returns {void}
   */
  #extend(plies) {
    for (const { move, node } of plies) if (move) this.line.push(plyAfter(this.now, move, node));
  }

  /** @returns {number} */
  get lastChoice() {
    return this.line.slice(0, -1).findLastIndex((ply) => isYourChoice(this, ply));
  }

  /**
   * @param {number} length
   * @returns {void}
   */
  #goBack(length) {
    if (length < 1) return;
    this.line.length = length;
    this.#proceed();
    this.onChange(true);
  }

  /**
   * @param {string} key
   * @returns {void}
   */
  #choose(key) {
    if (key && !this.#isMoving && isYourChoice(this, this.now)) this.#proceed(key);
  }

  /**
   * Drops the work in hand, makes the person's move if there is one, and goes on until their next.
   * @param {string} [chosen]
   * @returns {Promise<void>}
   */
  async #proceed(chosen) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    const source = /** @type {Source} */ (this.#source);
    [this.#isMoving, this.#wantsHint] = [chosen !== undefined, false];
    notify();
    /** @type {(key: string) => Promise<void>} */
    const play = async (key) => {
      const { plies } = await source.line([...this.keys, key], this.line.length, signal);
      signal.throwIfAborted();
      this.#extend(plies);
    };
    /** @type {(at: number) => Promise<void>} */
    const solve = async (at) => {
      const ply = this.line[at];
      if (!ply.node.value) ply.node = await source.part("play", this.keys.slice(0, at), signal);
      signal.throwIfAborted();
    };

    try {
      if (chosen !== undefined) {
        await play(chosen);
        [this.#isMoving, field("typed-move").value] = [false, ""];
        this.onChange(true);
      }
      for (;;) {
        this.render();
        const paused = new Promise((resolve) => setTimeout(resolve, PAUSE));
        if (!isChanceNode(this.now.node)) await solve(this.line.length - 1);
        const reply = this.#reply();
        if (!reply) break;
        await paused;
        signal.throwIfAborted();
        await play(keyOf(reply));
        this.onChange(false);
      }
      // After a reload, the values of the earlier positions are still wanted for the chart.
      for (let at = this.line.length - 1; at >= 0; at--) {
        if (at < this.line.length - 1 && this.line[at].node.value) continue;
        await solve(at);
        this.render();
      }
    } catch (trouble) {
      if (signal.aborted) return;
      const isRefusedMove = this.#isMoving;
      this.#isMoving = false;
      if (isRefusedMove) this.#proceed();
      this.render();
      if (isRefusedMove || !source.isEndless) return notify(trouble);
      notify(trouble, [["Try again", () => this.#proceed()]], trouble instanceof Trouble ? WITHOUT_VALUES[trouble.refusal.kind] : "");
    }
  }

  /** @returns {Move | undefined} The move of luck or of the engine, if it is the turn of either. */
  #reply() {
    const { node } = this.now;
    if (isChanceNode(node)) return drawAtRandom(node);
    return isYourChoice(this, this.now) || isGoingRound(this) ? undefined : node.moves[node.best ?? -1];
  }

  /** @returns {void} */
  render() {
    const [ply, before] = [this.now, this.line.at(-2)];
    const canChoose = isYourChoice(this, ply);
    const isHinting = this.#wantsHint && canChoose;
    const points = this.isScored ? pointsAt(ply) : undefined;
    const draw = () => {
      const drawn = drawPicture(ply.node, { seat: ply.seat, points, isSwept: Boolean(ply.node.pot), before: before?.node.picture });
      markTrace(drawn, this.line);
      return drawn;
    };
    const areAllBest = ply.node.moves.every((move) => move.best);
    /** @type {(move: Move) => Rating | undefined} */
    const rate = ({ value, best }) => {
      if (!value || !field("show-values").checked) return undefined;
      const prospect = prospectOf(ply.seat, ply, value, this.isScored);
      const shown = this.#isFromMax ? prospectOf(0, ply, value, true) : prospect;
      const words = this.#isFromMax ? `MAX gets ${brief(shown)}` : fate("", prospect);
      const rank = advantage(prospect) * (AT_HAND.objective === "minimize" ? -1 : 1);
      return { outcome: prospect.outcome, rank, brief: brief(shown), words: words + (best && !areAllBest ? ", best" : "") };
    };
    byId("play").dataset.turn = String(ply.seat);
    const hinted = isHinting ? ply.node.moves[ply.node.best ?? -1] : undefined;
    // A list that is cut ends with the best move, which would give that away.
    const isSecret = ply.node.cut && areAnswersHidden() && !isHinting && !field("show-values").checked;
    const moves = ply.node.moves.slice(0, isSecret ? -1 : undefined);
    this.#board.show(draw, { moves: canChoose ? moves : [], rate, hinted });

    fill(byId("players"), ...SEATS.map((_, seat) => this.#player(/** @type {Seat} */ (seat), points)));
    for (const node of all(byId("graph"), ".node")) node.classList.toggle("here", this.isCoached && node.dataset.name === ply.node.name);
    fill(byId("turns"), ...(this.#hasChance ? drawTurns(this.line) : []));
    const said = isHinting ? [hint(this)] : [...latestMoves(this, this.isCoached || !areAnswersHidden(), !areAnswersHidden()), situation(this)];
    if (byId("status").textContent !== said.join(" ")) byId("status").textContent = said.join(" ");
    const isDecided = ply.node.value && ply.node.moves.length > 0;
    byId("verdict").textContent = isDecided ? `With best play, ${ending(this, ply)}.` : "";
    drawChart(byId("chart"), this.line, this.isScored, (length) => this.#goBack(length));

    byId("typed").hidden = !(ply.node.cut && this.#source?.isEndless);
    enable(byId("hint"), canChoose);
    enable(byId("undo"), this.lastChoice >= 0);
    enable(byId("restart"), this.line.length > 1);
    for (const radio of all(byId("sides"), "input")) Object.assign(radio, { checked: radio.getAttribute("value") === this.you });
  }

  /**
   * @param {Seat} seat
   * @param {Amount[] | undefined} points
   * @returns {HTMLElement}
   */
  #player(seat, points) {
    const { node, seat: mover } = this.now;
    const isMoving = seat === mover && node.moves.length > 0;
    const role = [this.yours.includes(seat) ? "you" : "the computer", ...(isMoving ? ["to move"] : [])].join(", ");
    return make(
      "div",
      `player seat-${seat} ${isMoving ? "moving" : ""}`,
      make("span", "piece", [...(node.picture?.players?.[seat] ?? "")][0]),
      make("span", "name", make("b", {}, SEATS[seat]), make("small", {}, role)),
      points && make("span", "points", String(points[seat]).replace("-", "−")),
    );
  }
}
