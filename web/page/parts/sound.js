// What a move sounds like, to the ear and to a screen reader.

import { roleOf } from "../board/piece-set.js";
import { EMPTY, letterOn } from "../board/squares.js";
import { announce } from "../dom.js";
import { capital, otherSide } from "../names.js";
import { preferences } from "./preferences.js";

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {Diagram} before
 * @param {Step} step
 */
export function soundMove(before, step) {
  if (!step.last) return;
  const [from, to] = step.last;
  const [mover, taken] = [letterOn(before.board, from), letterOn(before.board, to)];
  const isCapture = step.san.includes("x");
  const words = [`${capital(otherSide(step.turn))} ${step.san}: ${roleOf(mover)} ${from} to ${to}`];
  if (isCapture) words.push(`takes ${taken === EMPTY ? "en passant" : roleOf(taken)}`);
  if (step.check) words.push("check");
  announce(words.join(", "));
  // Opening the sound device can take longer than a frame, so the move is drawn first.
  requestAnimationFrame(() => setTimeout(() => knock(isCapture ? 520 : 340)));
}

/** @param {number} pitch */
function knock(pitch) {
  if (!preferences().sound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const end = audio.currentTime + 0.07;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio, { gain: 0.25 });
  tone.frequency.exponentialRampToValueAtTime(pitch / 3, end);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
