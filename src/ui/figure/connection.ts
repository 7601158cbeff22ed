/** The figures that the kernel has described, how the reader looks at them, and the line back to the kernel. */
import { createStore } from "zustand";
import type { Camera, FigureDescription } from "../../figure/description/figure";
import type {
  AxesAddress,
  ExportOptions,
  FigureAnswer,
  FigureEvent,
  FigureQuestion,
  FigureRequest,
  LinkNumbers,
} from "../../figure/description/messages";
import type { Range } from "../../figure/description/primitives";
import type { Subject } from "../../figure/description/viewer";
import { linkedLooks } from "./linked-looks";
import { drawable } from "./webgl";

/** What zooming, panning and orbiting have changed. It outlasts the frames of an animation. */
export interface Look {
  /** A ruler that only a link has zoomed leaves the other at its limits. */
  readonly ranges?: readonly [x: Range | undefined, y: Range | undefined];
  readonly camera?: Camera;
}

export interface ShownFigure {
  readonly description?: FigureDescription;
  readonly links?: LinkNumbers;
  /** Set in place of a description, for the array that `inspect` showed. */
  readonly subject?: Subject;
  readonly failure?: string;
  /** One of its axes has shown. */
  readonly isDrawn?: boolean;
  /** Rises when its canvases must be replaced: after a crash of the GPU's process the old ones stay blank. */
  readonly generation?: number;
  /** By axes. */
  readonly looks?: Readonly<Record<number, Look | undefined>>;
}

export const figureStore = createStore<Readonly<Record<string, ShownFigure | undefined>>>(() => ({}));

/** By cell, the variables of which it has printed only a corner. */
export const abridgedStore = createStore<ReadonlyMap<string, readonly string[]>>(() => new Map());

function change(figureId: string, changes: ShownFigure): void {
  figureStore.setState((figures) => ({ [figureId]: { ...figures[figureId], ...changes } }));
}

export function setLook(address: AxesAddress, look: Look | undefined): void {
  for (const [{ figureId, axes }, own] of [
    [address, look] as const,
    ...linkedLooks(figureStore.getState(), address, look),
  ]) {
    const figure = figureStore.getState()[figureId];
    if (figure) change(figureId, { looks: { ...figure.looks, [axes]: own } });
  }
}

/** Whether it has yet to show anything. */
export function isUndrawn(figure: ShownFigure = {}): boolean {
  const { isDrawn, subject, failure, description } = figure;
  return !(isDrawn || subject || failure || description?.axes.length === 0);
}

export function reportDrawn(figureId: string): void {
  const figure = figureStore.getState()[figureId];
  if (figure && !figure.isDrawn) change(figureId, { isDrawn: true });
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function reportFailure(figureId: string, error: unknown): void {
  if (figureStore.getState()[figureId]) change(figureId, { failure: messageOf(error) });
}

export type Send = (request: FigureRequest) => void;

let sendToKernel: Send | undefined;
const awaiting = new Map<number, (answer: FigureAnswer) => void>();
let tickets = 0;

export async function ask(question: FigureQuestion): Promise<FigureAnswer> {
  if (!sendToKernel) return {};
  const answer = await new Promise<FigureAnswer>((resolve) => {
    awaiting.set(++tickets, resolve);
    sendToKernel?.({ ...question, ticket: tickets });
  });
  if (answer.failure) throw new Error(answer.failure);
  return answer;
}

export interface FigureConnection {
  receive(event: FigureEvent): void;
  redraw(): void;
  disconnect(): void;
}

/** Draws a figure as a file, for a script that is waiting for it. */
type Exporter = (figureId: string, options: ExportOptions) => Promise<Blob>;

async function answerExport(send: Send, figureId: string, file: Promise<Blob>): Promise<void> {
  const outcome = await file.then(
    async (blob) => new Uint8Array(await blob.arrayBuffer()),
    (error: unknown) => messageOf(error),
  );
  // A kernel that has started since then has ids of its own.
  if (send === sendToKernel) send({ type: "exported", figureId, outcome });
}

function receive(event: FigureEvent, exporter: Exporter): void {
  switch (event.type) {
    case "show":
      return change(event.figureId, {
        description: drawable(event.description),
        links: event.links,
        failure: undefined,
      });
    case "inspect":
      return change(event.figureId, { subject: event.subject });
    case "abridge":
      return abridgedStore.setState((cells) => new Map(cells).set(event.cellId, event.names), true);
    case "export":
      return void answerExport(sendToKernel!, event.figureId, exporter(event.figureId, event.options));
    case "fail":
      return change(event.figureId, { failure: event.failure });
    case "forget":
      return figureStore.setState(({ [event.figureId]: _gone, ...kept }) => kept, true);
    case "answer":
      awaiting.get(event.ticket)?.(event.answer);
      awaiting.delete(event.ticket);
  }
}

/** Called for each new kernel worker. */
export function connect(send: Send, exporter: Exporter): FigureConnection {
  sendToKernel = send;
  return {
    receive: (event) => receive(event, exporter),
    redraw() {
      for (const [figureId, figure] of Object.entries(figureStore.getState()))
        change(figureId, { generation: (figure?.generation ?? 0) + 1, failure: undefined });
    },
    disconnect() {
      sendToKernel = undefined;
      for (const resolve of awaiting.values()) resolve({});
      awaiting.clear();
      figureStore.setState({}, true);
      abridgedStore.setState(new Map(), true);
    },
  };
}
