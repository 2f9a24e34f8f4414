import { settings } from "./storage.js";

/** Each sound's notes, in hertz. */
const TUNES = {
  card: [196],
  turn: [587, 784],
  penalty: [311, 233],
  call: [880, 880, 1175],
  win: [523, 659, 784, 1047],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let context;

/** iOS lets a page make sound only once a tap has woken it. */
export function wakeSound() {
  if (!settings().sound || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}

/** @param {keyof typeof TUNES} tune */
export function playSound(tune) {
  if (!context || !settings().sound) return;
  for (const [place, frequency] of TUNES[tune].entries()) {
    const start = context.currentTime + place * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  }
}
