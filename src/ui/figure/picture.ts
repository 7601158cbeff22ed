/** Figures as files. The code that composes one is fetched when it is first needed. */
import type { ExportOptions } from "../../figure/description/messages";
import { appearanceStore, type Appearance } from "./appearance";
import { figureStore } from "./connection";
import { onScreen } from "./next-frames";

/** A file that a script writes must not depend on the reader's theme. */
const paper = {
  palette: {
    background: [1, 1, 1, 1],
    wall: [0.965, 0.97, 0.975, 1],
    grid: [0.875, 0.89, 0.92, 1],
    frame: [0.4, 0.43, 0.48, 1],
    text: [0.11, 0.13, 0.19, 1],
  },
  muted: [0.25, 0.28, 0.34, 1],
} as const;

export async function figureFile(figureId: string, options: ExportOptions, appearance: Appearance): Promise<Blob> {
  return (await import("./export/file")).fileOf(figureId, options, appearance);
}

export const printedFile = (figureId: string, options: ExportOptions) =>
  figureFile(figureId, options, { ...appearanceStore().getState(), ...paper });

/** An animation never comes to rest, so the wait is bounded. */
const patience = { turns: 40, milliseconds: 40 };

/** A picture draws the figure a second time, which must not hold up what the reader is waiting to see. */
async function afterPainting(figureId: string): Promise<void> {
  // A hidden tab paints nothing, and its timers are slow.
  for (let turn = 0; turn < patience.turns && !document.hidden; turn++) {
    await new Promise((resolve) => setTimeout(resolve, patience.milliseconds));
    if (!document.querySelector(`[data-figure-id="${figureId}"] [aria-busy="true"]`)) break;
  }
  await onScreen();
}

/** What the figure shows now, as a base64 PNG, or nothing if there is nothing to draw. */
export async function figurePicture(figureId: string): Promise<string | undefined> {
  await afterPainting(figureId);
  const { description, subject } = figureStore.getState()[figureId] ?? {};
  if (subject) return (await import("../viewer/picture")).viewerPicture(figureId, subject);
  if (!description?.axes.length) return undefined;
  return (await import("./export/file")).pictureOf(figureId, appearanceStore().getState());
}
