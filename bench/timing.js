import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createSession } from "../dist/node/index.js";

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** `EIGENBOOK_ROWS=sort,fft` keeps the rows whose names hold one of those words. */
export const isChosen = (name) => (process.env.EIGENBOOK_ROWS ?? "").split(",").some((word) => name.includes(word));

export const workloadNames = () =>
  readdirSync(inProject("bench/workloads"))
    .map((file) => file.replace(/\.m$/, ""))
    .filter(isChosen);

/** A workload's code, with its size `n` changed if one is given. */
export function readWorkload(name, size) {
  const script = readFileSync(new URL(`workloads/${name}.m`, import.meta.url), "utf8");
  const [line, own] = /^n = (\d+);/m.exec(script);
  // Each side has its own random numbers, and a mean of 250,000 of them is good to a few parts in a thousand.
  const tolerance = /\brandn?\(/.test(script) ? 1e-2 : 1e-4;
  return { size: size ?? Number(own), code: script.replace(line, `n = ${size ?? own};`), tolerance };
}

/** A workload times itself, and prints `RESULT name seconds checksum`. */
export function parseResult(printed) {
  const [, seconds, checksum] = /^RESULT \w+ (\S+) (\S+)/m.exec(printed);
  return { milliseconds: seconds * 1000, checksum: Number(checksum) };
}

export async function timeScript(code, device) {
  let printed = "";
  const session = await createSession({ device, onOutput: (text) => (printed += text) });
  const result = await session.run(code);
  await session.dispose();
  if (result.status !== "done") throw new Error(`The workload failed on the ${device}: ${result.error?.message}`);
  return parseResult(printed);
}

export function assertSameChecksum(name, first, second, tolerance = 1e-4) {
  if (!(Math.abs(first.checksum - second.checksum) <= tolerance * Math.abs(first.checksum))) {
    throw new Error(`${name}: the checksums ${first.checksum} and ${second.checksum} differ.`);
  }
}

export const milliseconds = (result) => result?.milliseconds.toFixed(1) ?? "";

export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export function printTable(headings, rows) {
  console.log();
  for (const row of [headings, headings.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}

/** A shared machine slows down for seconds at a time, so the sides take turns, and each keeps its best. */
export const rounds = 3;
