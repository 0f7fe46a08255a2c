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
 * @typedef {{name: string, seat?: Seat, picture?: Picture, text?: string}} View With no seat, it stands for either player.
 *
 * @typedef {{outcome: Outcome, score?: string, plies?: number, endless?: boolean,
 *   expected?: [low: number, high: number], mayDraw?: boolean}} Value For the player to move, from here on.
 * @typedef {{name: string, key?: string, unnamed?: boolean, does?: string[], to: number, cells?: string[], mirror?: string[],
 *   twin?: boolean, gain?: string, again?: boolean, odds?: number, value?: Value, best?: boolean}} Move
 * @typedef {View & {value?: Value, moves: Move[], best?: number, cut?: boolean, pot?: string}} Position
 * @typedef {{title: string, lessonTitle?: string, rules: string, objective: Objective, isScored: boolean, isImpartial: boolean,
 *   hasChance: boolean, parts: string[], seats: string[], isFromMax: boolean, seat: Seat, points: [string, string]}} Heading
 * @typedef {{heading: Heading, plies: {move?: Move, node: Position}[]}} Line
 *
 * @typedef {{parts: [name: string, grundy: string][], winning: ?[move: string, part: number]}} NimSum
 * @typedef {{view: ?View, opening: string, cases: [string, ?View][], further: View[],
 *   closing: string, nimSum: ?NimSum, isTrace: boolean}} Argument
 * @typedef {{name: string, notes: string[], reads: number[], given: ?string}} Lookup
 * @typedef {{row: number, column: number, view: View, entry: string, outcome: Outcome, reads: number[], moves: Lookup[],
 *   isFair: boolean, line: number, formula: string[], reasons: string[],
 *   options: [name: string, grundy: number, sum: string][]}} Step
 * @typedef {{later: ?string, caption: string, rows: string[], columns: string[], hasPictures: boolean,
 *   recurrence: "outcome" | "points" | "minimax" | "mex" | "chance", lines: string[], footnote: ?string, steps: Step[]}} Table
 * @typedef {{isLater: boolean, plain: ?string, memo: string}} Effort
 * @typedef {{label: string, best: boolean, pruned: boolean, route: number[]}} Edge
 * @typedef {{notes: string[], points: [x: number, layer: number][], edges: Edge[], nodes: {view: View, label: string,
 *   outcome: Outcome, best: boolean, cut: boolean, pruned: boolean, chance: boolean, sum: ?string}[]}} Graph
 * @typedef {{view: View, value: string, class: string, parts: [name: string, value: string][], mean: string, temperature: string,
 *   options: {shown: [View, string][], more: boolean}[], stops: string[], thermograph: string}} Appraisal
 * @typedef {{isGrundy: boolean, statement: string, code: ?string, proved: boolean, checked: number, extent: string, plot: string}} Finding
 * @typedef {{manners: ("best" | "greedy" | "random")[], chances: [win: number, draw: number, loss: number], value: ?number}} Pairing
 *
 * @typedef {{kind: "whoWins", node: Position, reasons: Argument[]}} WhoWins
 * @typedef {{kind: "findTheMove", node: Position, reasons: Argument[], sequels: {view: View, reply: ?[Move, View]}[]}} FindTheMove
 * @typedef {{kind: "findTheValue", view: View, choices: string[], answer: string, reasons: Argument[]}} FindTheValue
 * @typedef {WhoWins | FindTheMove | FindTheValue | {kind: "fillTheCell", step: number}} Exercise
 * @typedef {{play: Position, why: Argument[], table: {table: ?Table, effort: ?Effort}, graph: Graph, value: ?Appraisal,
 *   pattern: ?Finding[], matches: ?Pairing[], exercises: Exercise[]}} Parts
 *
 * @typedef {{heading: Heading, start: number, isWhole: boolean, parts: Parts,
 *   positions: Record<number, Position | undefined>}} Lesson
 * @typedef {{title: string, parts: string[], task: string, finding: string, lesson: Lesson, typed: ?[game: string, position: string]}} CourseStep
 * @typedef {{title: string, change: {old: string, new: string, why: string, also: string[][]}, python: string, steps: CourseStep[]}} Chapter
 * @typedef {{title: string, recurrence: string, welcome: string, farewell: string, chapters: Chapter[], hasExplorer: boolean}} Course
 *
 * @typedef {{game: string, position: string, after: string, misere: boolean, hints: string[]}} Setting
 * @typedef {{name: string, title: string, example: Setting, takesRules: boolean, takesMisere: boolean}} Entry
 * @typedef {{games: Entry[], start: Setting, hasFile: boolean, hasCourse: boolean, opensOnCourse: boolean}} Explorer
 * @typedef {{error: string, kind: "input" | "size" | "rules" | "forgotten" | "cancelled" | "down" | "other",
 *   excerpt?: [before: string, fault: string, after: string], remedies?: {label: string, hints: string[]}[]}} Refusal
 */

/**
 * Where solved positions come from: the page itself, or the server. A position is named by the keys
 * of the moves that lead to it.
 * @typedef {object} Source
 * @property {boolean} isEndless Whether it has every position, and the parts of each.
 * @property {(keys: string[], known: number, signal: AbortSignal) => Promise<Line>} line
 * @property {<P extends keyof Parts>(part: P, keys: string[], signal: AbortSignal) => Promise<Parts[P]>} part
 */

export {};
