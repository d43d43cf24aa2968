// Sound effects, synthesised with the Web Audio API. Delays and durations are in seconds.

import type { GameEvent } from "../state/view";

/** A pentatonic scale in semitones. Any of its notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];

/** The pitch of the scale's nth note above middle C, in hertz. */
const pitchOf = (n: number) => 262 * 2 ** (Math.floor(n / 5) + SCALE[n % 5] / 12);

export class SoundPlayer {
  /** Created only when the first sound plays. */
  private audio?: AudioContext;

  playEvent(event: GameEvent, delay = 0): void {
    if (event.type === "Dropped" || event.type === "Fell") this.knock(delay + 0.22);
    if (event.type === "Popped") this.pop(event.link, delay + 0.28);
    if (["TokenWon", "StarWon", "SoloCardDone"].includes(event.type)) this.chime(2, delay);
    if (event.type === "GameEnded") this.chime(6, delay);
  }

  /** The pitch rises with `link`, the pop's place in its chain. */
  pop(link: number, delay = 0): void {
    const pitch = pitchOf(2 + 2 * Math.min(link, 6));
    this.tone(pitch / 2, pitch * 1.5, 0.13, delay, "sine");
    if (link > 1) this.chime(Math.min(link, 5), delay + 0.1);
  }

  close(): void {
    this.audio?.close();
  }

  private knock(delay: number): void {
    this.tone(330, 140, 0.07, delay, "triangle");
  }

  /** Plays this many rising notes. */
  private chime(notes: number, delay: number): void {
    for (let n = 0; n < notes; n++) {
      this.tone(pitchOf(7 + n), pitchOf(7 + n), 0.25, delay + n * 0.08, "triangle");
    }
  }

  /** Plays a tone that glides from one pitch to another while it fades out. */
  private tone(from: number, to: number, duration: number, delay: number, type: OscillatorType) {
    if (!globalThis.AudioContext) return;
    this.audio ??= new AudioContext();
    const { audio } = this;
    audio.resume();
    const start = audio.currentTime + delay;
    const end = start + duration;
    const oscillator = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    oscillator.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, end);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
