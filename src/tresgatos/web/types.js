/**
 * The shapes that the server sends. docs/protocol.md describes them.
 *
 * @typedef {{key: string, values: Record<string, any>}} Phrase
 * @typedef {Record<string, number | boolean>} Rules
 * @typedef {{kind: string, seat: number, cards: string[], count: number}} GameEvent
 *
 * @typedef {object} View What one seat knows. Each renderer adds its own game's keys.
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {boolean} over
 * @property {number[]} winners
 * @property {string[]} hand
 * @property {number[]} hand_sizes
 * @property {number} stock
 * @property {string | null} top
 * @property {string[]} legal_moves
 * @property {(string[] | null)[]} revealed
 * @property {GameEvent[]} events
 * @property {number[]} [places] The seats that are out, first place first, in a round for places.
 *
 * @typedef {{rounds: number, wins: number, matches: number}} Total
 *
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} program
 * @property {number | null} seat
 * @property {number} wins
 * @property {boolean} stand_in
 * @property {string[]} draws
 * @property {boolean} playing
 * @property {boolean} sitting_out
 * @property {boolean} hints
 * @property {Total} total
 *
 * @typedef {object} TableState A `table` message whose view holds all of the round's events.
 * @property {string} game
 * @property {number} players
 * @property {Rules} rules
 * @property {Rules} changed_rules
 * @property {number} to
 * @property {boolean} hints
 * @property {"lobby" | "seating" | "cutting" | "playing" | "finished"} phase
 * @property {number} round
 * @property {number | null} dealer
 * @property {string | null} commitment
 * @property {number | null} [cut]
 * @property {number | null} host
 * @property {Person[]} people
 * @property {number[]} waiting
 * @property {number[]} champions
 * @property {number | null} you
 * @property {number | null} seat
 * @property {View | null} view
 * @property {string[]} actions
 * @property {number} clock
 * @property {boolean} stand_ins
 * @property {number} seats
 * @property {string | null} title
 * @property {boolean} kept
 * @property {boolean} locked
 * @property {number} match_round
 * @property {Person[]} departed
 * @property {number[]} next_up
 * @property {number} [version] This and the rest come only from a live table.
 * @property {number | null} [time_left]
 * @property {number} [deadline] When the turn's time runs out, by `performance.now()`.
 * @property {number[]} [timed_out]
 * @property {{person: number, by: number}[]} [hand_overs]
 * @property {{code: string, phrase: Phrase} | null} [stalled]
 * @property {string | null} [pass]
 * @property {number[]} [online]
 *
 * @typedef {object} Description
 * @property {string} name
 * @property {number} min_players
 * @property {number} max_players
 * @property {number} default_players
 * @property {Record<string, {default: number | boolean, least?: number, most?: number, needs?: string}>} rules
 * @property {{key: string, rules: Rules, minutes: number}[]} presets
 *
 * @typedef {{games: Description[], levels: string[]}} Catalogue
 * @typedef {{draw(): void, close?(): void}} Screen
 */
export {};
