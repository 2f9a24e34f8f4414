/**
 * SHA-256 (FIPS 180-4) and SHAKE-256 (FIPS 202). Browsers have no SHAKE, and over plain HTTP
 * no SHA-256 either. The tests compare both with Python's hashlib.
 */

const LANE = 2n ** 64n - 1n;
const SHAKE_RATE = 136;

/**
 * @param {string} text
 * @returns {string} In hex.
 */
export function sha256(text) {
  const primes = firstPrimes(64);
  /** @param {number} root */
  const fraction = (root) => ((root % 1) * 2 ** 32) >>> 0;
  /** @type {(word: number, bits: number) => number} */
  const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  let hash = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, n) => message.getUint32(block + 4 * n));
    for (let n = 16; n < 64; n++) {
      const [x, y] = [words[n - 15], words[n - 2]];
      const mixed =
        (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words.push((words[n - 16] + words[n - 7] + mixed) >>> 0);
    }
    const state = words.reduce(([a, b, c, d, e, f, g, h], word, n) => {
      const choice = (e & f) ^ (~e & g);
      const first =
        h +
        (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) +
        choice +
        fraction(Math.cbrt(primes[n])) +
        word;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) >>> 0, a, b, c, (d + first) >>> 0, e, f, g];
    }, hash);
    hash = hash.map((word, n) => (word + state[n]) >>> 0);
  }
  return hash.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * @param {string} text
 * @param {number} length How many bytes to take.
 */
export function shake256(text, length) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 1) / SHAKE_RATE) * SHAKE_RATE);
  padded.set([...bytes, 0x1f]);
  padded[padded.length - 1] |= 0x80;

  const lanes = Array.from({ length: 25 }, () => 0n);
  for (const [place, byte] of padded.entries()) {
    const offset = place % SHAKE_RATE;
    lanes[offset >> 3] ^= BigInt(byte) << BigInt(8 * (offset % 8));
    if (offset === SHAKE_RATE - 1) keccak(lanes);
  }
  return Uint8Array.from({ length }, (_, place) => {
    const offset = place % SHAKE_RATE;
    if (place > 0 && offset === 0) keccak(lanes);
    return Number((lanes[offset >> 3] >> BigInt(8 * (offset % 8))) & 0xffn);
  });
}

/** @param {bigint[]} lanes Permuted in place; lane (x, y) is at x + 5y. */
function keccak(lanes) {
  /** @type {(lane: bigint, bits: number) => bigint} */
  const turn = (lane, bits) => ((lane << BigInt(bits)) | (lane >> BigInt(64 - bits))) & LANE;
  let register = 1;
  for (let round = 0; round < 24; round++) {
    // θ
    const columns = [0, 1, 2, 3, 4].map(
      (x) => lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20],
    );
    for (let n = 0; n < 25; n++) lanes[n] ^= columns[(n + 4) % 5] ^ turn(columns[(n + 1) % 5], 1);
    // ρ and π
    let [x, y, carried] = [1, 0, lanes[1]];
    for (let step = 1; step <= 24; step++) {
      [x, y] = [y, (2 * x + 3 * y) % 5];
      [carried, lanes[x + 5 * y]] = [
        lanes[x + 5 * y],
        turn(carried, ((step * (step + 1)) / 2) % 64),
      ];
    }
    // χ
    const old = [...lanes];
    for (let n = 0; n < 25; n++) {
      const row = n - (n % 5);
      lanes[n] ^= ~old[row + ((n + 1) % 5)] & old[row + ((n + 2) % 5)];
    }
    // ι
    for (let bit = 0; bit < 7; bit++) {
      if (register & 1) lanes[0] ^= 1n << BigInt(2 ** bit - 1);
      register = ((register << 1) ^ ((register >> 7) * 0x71)) & 0xff;
    }
  }
}

/** @param {number} count */
function firstPrimes(count) {
  /** @type {number[]} */
  const primes = [];
  for (let n = 2; primes.length < count; n++)
    if (primes.every((prime) => n % prime)) primes.push(n);
  return primes;
}
