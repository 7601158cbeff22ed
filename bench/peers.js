// The peers install apart from the product. One that cannot be had leaves its column empty.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt } from "../scripts/run.js";
import { inProject, parseResult } from "./timing.js";

let installed;

export function installPeers() {
  const options = ["--ignore-scripts", "--no-package-lock", "--silent"];
  return (installed ??= attempt("npm", ["install", "--prefix", inProject("bench/peers"), ...options]));
}

/** Each run has a process of its own, so that no side inherits another's heap or threads. */
function timeFile(code, command, options, settings) {
  const folder = mkdtempSync(join(tmpdir(), "eigenbook-bench-"));
  try {
    writeFileSync(join(folder, "workload.m"), code);
    const { status, stdout } = spawnSync(command, [...options, "workload.m"], {
      cwd: folder,
      encoding: "utf8",
      ...settings,
    });
    return status === 0 ? parseResult(stdout) : undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function timeCommandLine(code, device, variables = {}) {
  const result = timeFile(code, process.execPath, [inProject("dist/node/cli.js"), "run", "--device", device], {
    env: { ...process.env, ...variables },
  });
  if (!result) throw new Error(`A workload failed with --device ${device}:\n${code}`);
  return result;
}

export function timeNumbl(code) {
  installPeers();
  return timeFile(code, process.execPath, [inProject("bench/peers/numbl.js")]);
}

/** Octave wants a script's functions before its statements. It gets half a minute, which is too little for some. */
export function timeOctave(code) {
  const start = code.search(/^function /m);
  const reordered = start < 0 ? code : `1;\n${code.slice(start)}\n${code.slice(0, start)}`;
  return timeFile(reordered, "octave-cli", ["--norc", "--quiet"], { timeout: 30_000 });
}

/** On a processor that it does not know, OpenBLAS takes its slowest kernels, unless `OPENBLAS_CORETYPE` names others. */
export const octaveBlas = () =>
  spawnSync("octave-cli", ["--norc", "--quiet", "--eval", "disp(version('-blas'))"], {
    encoding: "utf8",
  }).stdout.trim();
