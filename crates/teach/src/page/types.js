// What the engine sends, as `src/lesson` writes it. An integer that may pass 2^53 is a string.

/**
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {"versus" | "solitaire" | "minimize"} Objective
 * @typedef {bigint | number} Amount Points, which with chance need not be whole.
 * @typedef {0 | 1} Seat Blue or MAX, and Orange or MIN.
 *
 * @typedef {{kind: "piles", count: number, piles: [place: number, label: string, isLeft: boolean][]}} Piles
 * @typedef {{kind: "heaps", heaps: string[]}} Heaps
 * @typedef {{kind: "grid", rows: string[]}} Grid
 * @typedef {{kind: "pits", sides: string[][]}} Pits
 * @typedef {{kind: "race", numbers: [goal: string, mover: string, other: string, atStake: string]}} Race
 * @typedef {{kind: "tokens", tokens: [place: string, next: string[]][]}} Tokens
 * @typedef {{rowLabels?: string[], columnLabels?: string[], players?: [string, string],
 *   mover?: string, caption?: string}} Labels
 * @typedef {(Piles | Heaps | Grid | Pits | Race | Tokens) & Labels} Picture
 * @typedef {{name: string, seat?: Seat, picture?: Picture, text?: string}} View
 *
 * @typedef {{outcome: Outcome, score?: string, plies?: number, endless?: boolean,
 *   expected?: [low: number, high: number], mayDraw?: boolean}} Value For the player to move, from here on.
 * @typedef {{name: string, key?: string, to: number, cells?: string[], gain?: string, again?: boolean,
 *   odds?: number, value?: Value, best?: boolean}} Move
 * @typedef {View & {value?: Value, moves: Move[], best?: number, cut?: boolean, paysPot?: boolean}} Position
 * @typedef {{title: string, rules: string, objective: Objective, isScored: boolean, seats: string[], isFromMax: boolean, seat: Seat,
 *   points: [string, string]}} Heading
 * @typedef {{heading: Heading, plies: {move?: Move, node: Position}[]}} Line
 *
 * @typedef {{parts: [name: string, grundy: string][], winning: ?[move: string, part: number]}} NimSum
 * @typedef {{view: ?View, opening: string, cases: [string, ?View][], further: View[],
 *   closing: string, nimSum: ?NimSum, isTrace: boolean}} Argument
 * @typedef {{row: number, column: number, view: View, entry: string, outcome: Outcome, reads: number[],
 *   isFair: boolean, line: number, formula: string[], reasons: string[],
 *   options: [name: string, grundy: number, sum: string][]}} Step
 * @typedef {{later: ?string, caption: string, rows: string[], columns: string[], hasPictures: boolean,
 *   recurrence: "outcome" | "points" | "minimax" | "mex" | "chance", lines: string[], footnote: ?string, steps: Step[]}} Table
 * @typedef {{isLater: boolean, plain: ?string, memo: string}} Effort
 * @typedef {{notes: string[], points: [x: number, layer: number][],
 *   nodes: {view: View, label: string, outcome: Outcome, best: boolean, cut: boolean, pruned: boolean}[],
 *   edges: {label: string, best: boolean, pruned: boolean, route: number[]}[]}} Graph
 * @typedef {{node: Position, reason: Argument}} Exercise
 * @typedef {{why: Argument[], table: {table: ?Table, effort: ?Effort}, graph: Graph,
 *   exercises: {whoWins: Exercise[], findTheMove: Exercise[]}}} Parts
 *
 * @typedef {{heading: Heading, start: number, isWhole: boolean, parts: Parts,
 *   positions: Record<number, Position | undefined>}} Lesson
 * @typedef {{game: string, position: string, after: string, misere: boolean}} Setting
 * @typedef {{games: {name: string, rules: string, position: string}[], start: Setting}} Explorer
 */

/**
 * Where solved positions come from: the page itself, or the server. A position is named by the keys
 * of the moves that lead to it.
 * @typedef {object} Source
 * @property {boolean} isEndless Whether it has every position, and the parts of each.
 * @property {(keys: string[], known: number, signal: AbortSignal) => Promise<Line>} line
 * @property {(keys: string[], signal: AbortSignal) => Promise<Position>} solved
 * @property {<P extends keyof Parts>(part: P, keys: string[], signal: AbortSignal) => Promise<Parts[P]>} part
 */

export {};
