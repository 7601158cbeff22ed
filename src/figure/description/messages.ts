/** The figure traffic inside the kernel protocol. A `figureId` names one cell's snapshot of a figure. */
import type { FigureDescription, Viewport } from "./figure";
import type { Primitive, Samples } from "./primitives";
import type { Subject, ViewerAnswer, ViewerQuestion } from "./viewer";

export interface AxesAddress {
  readonly figureId: string;
  readonly axes: number;
}

export type AxesQuestion = AxesAddress & { readonly viewport: Viewport } & (
    | {
        /** Give a bitmap of the plot area, a PNG of the same, or Plotly's traces, for this viewport. */
        readonly type: "draw" | "picture" | "traces";
      }
    /** What lies this many CSS pixels from the top left of the plot area. */
    | { readonly type: "pick"; readonly pointer: readonly [across: number, down: number] }
  );

/** Each gets one `answer` with the same ticket. */
export type FigureQuestion = AxesQuestion | ViewerQuestion;

export interface ExportOptions {
  readonly format: "png" | "jpeg" | "svg";
  /** Pixels for each CSS pixel. */
  readonly scale: number;
}

export type FigureRequest =
  | (FigureQuestion & { readonly ticket: number })
  /** The file that `export` asked for, or why there is none. */
  | { readonly type: "exported"; readonly figureId: string; readonly outcome: Uint8Array | string };

/** One element of a mark. */
export interface Readout {
  /** Where it is drawn, from the top left of the plot area. */
  readonly pixel: readonly [across: number, down: number];
  /** From 1: its place in a path, or its row and column in a grid. */
  readonly subscripts: readonly number[];
  readonly fields: readonly { readonly name: string; readonly value: number; readonly digits: number }[];
}

/** Empty if there is nothing to give, as when the figure is gone. */
export interface FigureAnswer extends ViewerAnswer {
  readonly bitmap?: ImageBitmap;
  readonly picture?: Blob;
  readonly traces?: readonly Primitive<Samples>[];
  readonly readout?: Readout;
  readonly failure?: string;
}

/** For each axes of a figure, a number for its x and its y ruler. Rulers with the same number zoom together. */
export type LinkNumbers = readonly (readonly (number | undefined)[])[];

export type FigureEvent =
  | {
      readonly type: "show";
      readonly figureId: string;
      readonly description: FigureDescription;
      readonly links?: LinkNumbers;
    }
  /** The output is a viewer of an array, and not a plot. */
  | { readonly type: "inspect"; readonly figureId: string; readonly subject: Subject }
  /** The variables of which a cell has printed only a corner. */
  | { readonly type: "abridge"; readonly cellId: string; readonly names: readonly string[] }
  | { readonly type: "export"; readonly figureId: string; readonly options: ExportOptions }
  | { readonly type: "fail"; readonly figureId: string; readonly failure: string }
  | { readonly type: "forget"; readonly figureId: string }
  | { readonly type: "answer"; readonly ticket: number; readonly answer: FigureAnswer };

/** Where a session's figures go. */
export interface FigureDisplay {
  /** A figure takes its place among a cell's outputs. */
  output(cellId: string, figureId: string): void;
  send(event: FigureEvent, transfer?: Transferable[]): void;
}
