/** Hints read aloud, for a child who can't read yet. */
import { settings } from "./storage.js";
import { language } from "./texts.js";

const speaker = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/** Other voices send the words, and so the player's cards, to their maker's server. */
export function deviceVoice() {
  const voices = speaker
    ?.getVoices()
    .filter(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language);
  return voices?.find((voice) => voice.default) ?? voices?.[0];
}

/** @param {() => void} listener A browser lists its voices only a while after it is first asked. */
export function whenVoicesChange(listener) {
  if (speaker) speaker.onvoiceschanged = listener;
}

/** @param {string} text */
export function speak(text) {
  const voice = settings().speech && deviceVoice();
  if (!voice) return;
  speaker?.cancel();
  speaker?.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** iOS lets a page speak only once it has spoken during a tap. */
export function wakeSpeech() {
  speak("");
}

export function hushSpeech() {
  if (settings().speech) speaker?.cancel();
}

if (settings().speech) deviceVoice();
