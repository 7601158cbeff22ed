/** Keeps the snapshots that the page shows, and answers its requests. It does nothing unless it is asked. */
import type { Engine } from "../provider/engine";
import { runTask, wait, type Task } from "../provider/task";
import type { Tensor } from "../provider/tensor";
import { fail } from "../tensor/errors";
import type {
  AxesQuestion,
  ExportOptions,
  FigureAnswer,
  FigureDisplay,
  FigureQuestion,
  FigureRequest,
  LinkNumbers,
} from "./description/messages";
import type { ViewerQuestion } from "./description/viewer";
import { tracesOf } from "./drawing/traces";
import { exportContext, Renderer } from "./render/renderer";
import { withTraces, type Snapshot } from "./snapshot";
import { inPlace, viewed, type Workspace } from "./viewer/answers";
import { pick } from "./viewer/picking";

interface Shown {
  snapshot?: Snapshot;
  links?: LinkNumbers;
  /** What `inspect` showed. */
  array?: Tensor;
  onExported?: (outcome: Uint8Array | string) => void;
}

type Question = FigureQuestion & { readonly ticket: number };

const drawingsOf = (snapshot?: Snapshot) => snapshot?.scenes.flatMap(({ drawings }) => drawings) ?? [];

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class Presenter {
  private readonly shown = new Map<string, Shown>();
  private renderer: Renderer | undefined;
  private opened = 0;

  constructor(
    private readonly engine: Engine,
    private readonly display: FigureDisplay,
    private readonly workspace: Workspace,
  ) {
    this.changeDevice();
  }

  /** Draws with the engine's device from now on, or with Plotly. It forgets what has lost its data, and gives those ids. */
  changeDevice(): string[] {
    const context = exportContext(this.engine);
    this.renderer = context && new Renderer(this.engine, context);
    const lost: string[] = [];
    for (const [figureId, { snapshot, array, links }] of this.shown) {
      if (array?.isLost || drawingsOf(snapshot).some((drawing) => drawing.isLost)) lost.push(figureId);
      else if (snapshot && !context) this.show(figureId, withTraces(snapshot), links);
    }
    for (const figureId of lost) this.forget(figureId);
    return lost;
  }

  /** Takes a place among a cell's outputs, and gives its id. One that is given again keeps its canvases and picture. */
  open(cellId: string, figureId = this.reserve()): string {
    this.display.output(cellId, figureId);
    return figureId;
  }

  show(figureId: string, snapshot: Snapshot, links?: LinkNumbers): void {
    const shown = this.shown.get(figureId);
    if (!shown) return;
    for (const drawing of drawingsOf(snapshot)) drawing.retain();
    for (const drawing of drawingsOf(shown.snapshot)) drawing.release();
    Object.assign(shown, { snapshot, links });
    this.display.send({ type: "show", figureId, description: snapshot.description, links });
  }

  inspect(figureId: string, name: string, array: Tensor): void {
    const { shape: size, dtype: className, complex } = array;
    array.retain();
    this.shown.get(figureId)!.array = array;
    this.display.send({ type: "inspect", figureId, subject: { name, size, className, complex } });
  }

  abridge(cellId: string, names: readonly string[]): void {
    this.display.send({ type: "abridge", cellId, names });
  }

  /** Has the page draw a snapshot that is not among any cell's outputs, and gives the file. */
  *export(snapshot: Snapshot, options: ExportOptions): Task<Uint8Array> {
    const figureId = this.reserve();
    try {
      const answer = new Promise<Uint8Array | string>((resolve) => (this.shown.get(figureId)!.onExported = resolve));
      this.show(figureId, snapshot);
      this.display.send({ type: "export", figureId, options });
      const outcome = yield* wait(answer);
      return typeof outcome === "string"
        ? fail("Eigenbook:figure:export", `The figure could not be drawn. ${outcome}`)
        : outcome;
    } finally {
      this.forget(figureId);
    }
  }

  fail(figureId: string, error: unknown): void {
    if (this.shown.has(figureId)) this.display.send({ type: "fail", figureId, failure: messageOf(error) });
  }

  forget(figureId: string): void {
    const shown = this.shown.get(figureId);
    if (!shown) return;
    for (const drawing of drawingsOf(shown.snapshot)) drawing.release();
    shown.array?.release();
    this.shown.delete(figureId);
    this.display.send({ type: "forget", figureId });
  }

  handle(request: FigureRequest): void {
    if (request.type === "exported") this.shown.get(request.figureId)?.onExported?.(request.outcome);
    else void this.reply(request);
  }

  private reserve(): string {
    const figureId = `figure-${++this.opened}`;
    this.shown.set(figureId, {});
    return figureId;
  }

  private async reply(question: Question): Promise<void> {
    const answering = "source" in question ? runTask(this.engine, this.view(question)) : this.answer(question);
    const answer = await answering.catch((error: unknown): FigureAnswer => ({ failure: messageOf(error) }));
    const bitmap = answer.bitmap ?? answer.tile;
    this.display.send({ type: "answer", ticket: question.ticket, answer }, bitmap && [bitmap]);
  }

  private *view(question: ViewerQuestion): Task<FigureAnswer> {
    const { source } = question;
    if (question.type === "text")
      return "variable" in source ? { text: yield* this.workspace.text(source.variable) } : {};
    const x = "variable" in source ? this.workspace.array(source.variable) : this.shown.get(source.figureId)?.array;
    if (!x) return {};
    return yield* x.pinned ? viewed(x, question) : inPlace(viewed(x, question));
  }

  private async answer(question: AxesQuestion): Promise<FigureAnswer> {
    const { type, figureId, axes, viewport } = question;
    const scene = this.shown.get(figureId)?.snapshot?.scenes[axes];
    if (!scene) return {};
    if (type === "traces") {
      return scene.description.traces
        ? { traces: this.engine.scoped(() => tracesOf(scene.drawings, viewport.ranges)) }
        : {};
    }
    if (type === "pick")
      return { readout: await runTask(this.engine, inPlace(pick(scene, viewport, question.pointer))) };
    if (type === "picture") return { picture: await this.renderer?.picture(scene, viewport) };
    return { bitmap: await this.renderer?.bitmap(scene, viewport) };
  }
}
