// Every workload on the CPU back end, beside Octave and numbl.
import { octaveBlas, timeCommandLine, timeNumbl, timeOctave } from "./peers.js";
import { handWrittenSieve } from "./sieve.js";
import {
  assertSameChecksum,
  geometricMean,
  milliseconds,
  printTable,
  readWorkload,
  rounds,
  workloadNames,
} from "./timing.js";

/** A peer that is this many times slower than the other will not decide a ratio, and runs only once. */
const outOfReach = 4;

/** Ours is the first of `sides`. */
function bestInTurns(sides) {
  let best = sides.map((time) => time());
  for (let round = 1; round < rounds; round++) {
    const fastestPeer = Math.min(...best.slice(1).map((result) => result?.milliseconds ?? Infinity));
    best = best.map((kept, side) => {
      if (!kept || (side > 0 && kept.milliseconds > outOfReach * fastestPeer)) return kept;
      const next = sides[side]();
      return next?.milliseconds < kept.milliseconds ? next : kept;
    });
  }
  return best;
}

export function workloads() {
  const rows = workloadNames().map((name) => {
    const { code, size, tolerance } = readWorkload(name);
    const [ours, octave, numbl] = bestInTurns([
      () => timeCommandLine(code, "cpu"),
      () => timeOctave(code),
      () => timeNumbl(code),
    ]);
    const peers = [octave, numbl].filter(Boolean);
    for (const peer of peers) assertSameChecksum(name, ours, peer, tolerance);
    const fastest = Math.min(...peers.map((peer) => peer.milliseconds));
    const ratio = peers.length > 0 ? fastest / ours.milliseconds : undefined;
    return { name, size, ours, octave, numbl, ratio };
  });
  printTable(
    ["Workload", "n", "Eigenbook (ms)", "Octave (ms)", "numbl (ms)", "Faster peer / ours"],
    rows.map(({ name, size, ours, octave, numbl, ratio }) => [
      name,
      size,
      ...[ours, octave, numbl].map(milliseconds),
      ratio?.toFixed(2) ?? "",
    ]),
  );
  const ratios = rows.flatMap(({ ratio }) => ratio ?? []);
  if (ratios.length > 0) console.log(`\nGeometric mean of ${ratios.length}: ${geometricMean(ratios).toFixed(2)}.`);
  if (rows.some(({ octave }) => octave)) console.log(`Octave's BLAS: ${octaveBlas()}`);
  else console.log("Octave gave no time: is it installed?");

  const sieve = rows.find(({ name }) => name === "sieve");
  if (!sieve) return;
  const byHand = handWrittenSieve(sieve.size);
  assertSameChecksum("sieve", sieve.ours, byHand);
  const ratio = (sieve.ours.milliseconds / byHand.milliseconds).toFixed(2);
  console.log(`The sieve as a plain JavaScript loop: ${milliseconds(byHand)} ms. Ours takes ${ratio} times that.`);
}
