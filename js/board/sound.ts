// Sounds made in the page. No audio is set up until the first one is wanted.

const SCALE = [0, 2, 4, 7, 9]; // pentatonic, so that any notes of it sound well together

/** The pitch of the scale's nth note above middle C, in hertz. */
const note = (n: number) => 262 * 2 ** (Math.floor(n / 5) + SCALE[n % 5] / 12);

export class Sound {
  #audio?: AudioContext;

  /** A marble lands. */
  knock(delay = 0): void {
    this.#tone(330, 140, 0.07, delay, "triangle");
  }

  /** Each link of a chain pops higher than the last. */
  pop(link: number, delay = 0): void {
    const pitch = note(2 + 2 * Math.min(link, 6));
    this.#tone(pitch / 2, pitch * 1.5, 0.13, delay, "sine");
    if (link > 1) this.chime(Math.min(link, 5), delay + 0.1);
  }

  /** A rising run of notes, for a prize. */
  chime(notes: number, delay = 0): void {
    for (let n = 0; n < notes; n++) {
      this.#tone(note(7 + n), note(7 + n), 0.25, delay + n * 0.08, "triangle");
    }
  }

  close(): void {
    this.#audio?.close();
  }

  #tone(from: number, to: number, length: number, delay: number, type: OscillatorType) {
    if (!globalThis.AudioContext) return;
    this.#audio ??= new AudioContext();
    const audio = this.#audio;
    audio.resume();
    const start = audio.currentTime + delay;
    const wave = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + length);
    wave.connect(volume).connect(audio.destination);
    wave.start(start);
    wave.stop(start + length);
  }
}
