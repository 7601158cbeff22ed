/** The page's end of the kernel protocol: it feeds the worker one cell at a time and files what comes back. */
import { createStore } from "zustand/vanilla";
import type { Cell } from "../../formats/notebook";
import { runOrder } from "../../formats/script-outline";
import type {
  CellEvent,
  KernelEvent,
  KernelRequest,
  Placement,
  Questions,
  RunReport,
  RunResult,
} from "../../kernel/protocol";
import type { connectFigures, FigureConnection } from "../figure";
import { CellOutputs } from "./cell-outputs";
import { stampsAfter } from "./dependencies";
import { startingKernel, type KernelState } from "./kernel-state";
import { findCell, type NotebookStore } from "./notebook-state";
import { detached, liveFigures, withoutFigures, withoutText } from "./outputs";
import { takePictures, type TakePicture } from "./pictures";

const stopPatience = 1000;
/** A picture of each figure is costly, so it waits until a control has come to rest. */
const pictureDelay = 1000;
const soundsKept = 4;

export interface KernelParts {
  readonly startWorker: () => Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">;
  readonly connectFigures: typeof connectFigures;
  readonly takePicture: TakePicture;
  /** Resolves when nobody holds a lock. */
  readonly whenReleased: (lock: string) => Promise<unknown>;
}

export class KernelClient {
  readonly store = createStore<KernelState>(() => startingKernel);
  private worker!: ReturnType<KernelParts["startWorker"]>;
  private figures!: FigureConnection;
  private used = false;
  private stopFlag?: Int32Array;
  private readonly cellsWithFigures = new Set<string>();
  private readonly outputs: CellOutputs;
  private readonly awaited = new Map<number, (answer: unknown) => void>();
  /** Numbers runs, sounds and questions. */
  private serial = 0;
  private pictureTimer?: ReturnType<typeof setTimeout>;
  private stopTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly notebook: NotebookStore,
    private readonly parts: KernelParts,
  ) {
    this.outputs = new CellOutputs(notebook);
    this.connect();
    notebook.subscribe(() => this.freeLostFigures());
  }

  run(cells: readonly Cell[], manner?: "in place"): void {
    if (cells.length === 0) return;
    if (this.store.getState().phase === "dead") this.restart();
    const inPlace = manner === "in place";
    const jobs = cells
      .filter(({ kind }) => kind === "code")
      .map(({ id, source }) => ({ cellId: id, code: source, inPlace }));
    const waiting = this.store.getState().queue.filter(({ cellId }) => !jobs.some((job) => job.cellId === cellId));
    this.store.setState({ queue: [...waiting, ...jobs] });
    if (!this.store.getState().running) this.runNext();
  }

  runAll(): void {
    this.run(runOrder(this.notebook.getState().notebook.cells));
  }

  stop(): void {
    const { running, stopping } = this.store.getState();
    if (!running) return;
    this.store.setState({ queue: [], stopping: stopping ?? "asked" });
    if (this.stopFlag) Atomics.store(this.stopFlag, 0, 1);
    this.send({ type: "stop" });
    if (!stopping) this.stopTimer = setTimeout(() => this.store.setState({ stopping: "overdue" }), stopPatience);
  }

  restart(): void {
    this.disconnect();
    const { placement } = this.store.getState();
    this.connect();
    this.store.setState({ ...startingKernel, placement }, true);
    if (placement !== "auto") this.send({ type: "place", placement });
  }

  /** Gives nothing if the kernel is restarted first, or cannot start. */
  ask<Name extends keyof Questions>(
    question: Name,
    ...inputs: Parameters<Questions[Name]>
  ): Promise<ReturnType<Questions[Name]> | undefined> {
    if (this.store.getState().phase === "dead") return Promise.resolve(undefined);
    return new Promise((resolve) => {
      this.awaited.set(++this.serial, resolve as (answer: unknown) => void);
      this.send({ type: "ask", ticket: this.serial, question, inputs });
    });
  }

  /** Answers the running cell's prompt. */
  reply(line: string): void {
    this.store.setState({ prompt: undefined });
    this.send({ type: "input", line });
  }

  place(placement: Placement): void {
    this.store.setState({ placement });
    this.send({ type: "place", placement });
  }

  /** Gives another notebook an empty workspace. A worker that has run nothing already is one. */
  reset(): void {
    if (this.used) this.restart();
  }

  private connect(): void {
    this.used = false;
    this.stopFlag = undefined;
    this.worker = this.parts.startWorker();
    this.worker.onmessage = ({ data }: MessageEvent<KernelEvent>) => this.receive(data);
    this.worker.onerror = (event) => this.fail(event.message || "Its code could not be loaded.");
    this.figures = this.parts.connectFigures((request) => this.send({ type: "figure", request }));
  }

  private disconnect(): void {
    this.outputs.end(false);
    this.dropQuestions();
    clearTimeout(this.stopTimer);
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.cellsWithFigures.clear();
    this.notebook.setState(({ notebook }) => ({ notebook: detached(notebook) }));
    this.figures.disconnect();
  }

  /** A worker that got as far as `ready` outlives an uncaught error, so its variables are not thrown away for one. */
  private fail(fault: string): void {
    this.store.setState({ fault });
    if (this.store.getState().phase === "ready") return;
    const error = { identifier: "Eigenbook:kernel", message: `The kernel could not start. ${fault}`, stack: [] };
    this.finish({ status: "error", error });
    this.store.setState({ phase: "dead" });
    this.worker.terminate();
    this.dropQuestions();
  }

  /** A worker that dies is replaced. If its successor dies too before it has run anything, more would do no good. */
  private async outlive(worker: KernelClient["worker"], lock: string): Promise<void> {
    await this.parts.whenReleased(lock);
    if (worker !== this.worker) return;
    const { running, isSuccessor } = this.store.getState();
    if (isSuccessor && !this.used) return this.store.setState({ phase: "dead", fault: "It ended by itself twice." });
    this.restart();
    this.store.setState({ isSuccessor: true });
    if (!running) return;
    const error = { identifier: "Eigenbook:kernel", message: "The kernel died while this cell ran.", stack: [] };
    this.outputs.change(running.cellId, (outputs) => [...outputs, { kind: "error", ...error }]);
  }

  /** A figure whose data is gone shows its saved picture. The others get new canvases. */
  private noteLoss({ reason, adapter, lostFigures }: Extract<KernelEvent, { type: "deviceLost" }>): void {
    const { notebook } = this.notebook.getState();
    const cells = notebook.cells.map((cell) => withoutFigures(cell, lostFigures));
    const changed = cells.filter((cell, index) => cell !== notebook.cells[index]).map(({ id }) => id);
    if (changed.length > 0) this.notebook.setState({ notebook: { ...notebook, cells } });
    this.figures.redraw();
    this.store.setState(({ loss }) => ({ adapter, loss: { reason, cellIds: [...(loss?.cellIds ?? []), ...changed] } }));
  }

  private dropQuestions(): void {
    for (const resolve of this.awaited.values()) resolve(undefined);
    this.awaited.clear();
  }

  private send(request: KernelRequest): void {
    this.worker.postMessage(request);
  }

  private receive(event: KernelEvent): void {
    if (event.type === "output") return this.outputs.print(event.cellId, event.stream, event.text);
    if (event.type === "figure") return this.figures.receive(event.event);
    this.outputs.flush();
    switch (event.type) {
      case "ready":
        this.stopFlag = event.stopFlag;
        if (event.lock) void this.outlive(this.worker, event.lock);
        return this.store.setState({ phase: "ready", adapter: event.adapter });
      case "deviceLost":
        return this.noteLoss(event);
      case "variables":
        return this.store.setState({ variables: event.variables });
      case "clearText":
        return this.outputs.change(event.cellId, withoutText);
      case "figureOutput":
        this.outputs.change(event.cellId, (outputs) => [...outputs, { kind: "figure", figureId: event.figureId }]);
        this.cellsWithFigures.add(event.cellId);
        return;
      case "finished":
        return this.finish(event.result, event.milliseconds, event.report);
      case "cell":
        return this.show(event.event);
      case "answer":
        this.awaited.get(event.ticket)?.(event.answer);
        this.awaited.delete(event.ticket);
        return;
    }
  }

  private runNext(): void {
    const codeIds = new Set(
      this.notebook.getState().notebook.cells.flatMap(({ id, kind }) => (kind === "code" ? id : [])),
    );
    const { queue: waiting, sounds, running: last } = this.store.getState();
    const [running, ...queue] = waiting.filter((job) => codeIds.has(job.cellId));
    this.store.setState({ running, queue });
    clearTimeout(this.pictureTimer);
    if (!running) {
      const take = () => void takePictures(this.notebook, this.parts.takePicture, "missing");
      if (last?.inPlace) this.pictureTimer = setTimeout(take, pictureDelay);
      else take();
      return;
    }
    this.used = true;
    if (sounds.has(running.cellId))
      this.store.setState({ sounds: new Map([...sounds].filter(([id]) => id !== running.cellId)) });
    if (!running.inPlace) this.cellsWithFigures.delete(running.cellId);
    this.outputs.begin(running);
    this.send({ type: "run", ...running });
  }

  private finish(result: RunResult, milliseconds?: number, report?: RunReport): void {
    const { running, queue, outcomes, stamps } = this.store.getState();
    if (!running) return;
    clearTimeout(this.stopTimer);
    if (result.status === "error") {
      this.outputs.change(running.cellId, (outputs) => [...outputs, { kind: "error", ...result.error }]);
    }
    this.outputs.end(result.status !== "stopped");
    const inputs = new Map(report?.flow.reads.map((name) => [name, stamps.get(name)]));
    const outcome = { status: result.status, code: running.code, milliseconds, report, inputs, serial: ++this.serial };
    this.store.setState({
      outcomes: new Map(outcomes).set(running.cellId, outcome),
      stamps: stampsAfter(outcome, stamps),
      // A stop that the page asked for has emptied the queue already, but `dbquit` has not.
      queue: result.status === "done" || this.store.getState().stopping ? queue : [],
      stopping: undefined,
      prompt: undefined,
      bars: undefined,
    });
    this.freeLostFigures();
    this.runNext();
  }

  private show(event: CellEvent): void {
    if (event.type === "prompt") return this.store.setState({ prompt: event.prompt });
    if (event.type === "progress") return this.store.setState({ bars: event.bars });
    const { running, sounds } = this.store.getState();
    if (!running) return;
    const played = [...(sounds.get(running.cellId) ?? []), { serial: ++this.serial, sound: event.sound }];
    this.store.setState({ sounds: new Map(sounds).set(running.cellId, played.slice(-soundsKept)) });
  }

  /** Watching the notebook lets any action that drops a figure stay a pure reducer. */
  private freeLostFigures(): void {
    for (const cellId of this.cellsWithFigures) {
      const cell = findCell(this.notebook.getState(), cellId);
      if (cellId === this.outputs.draftedCell || (cell && liveFigures(cell).length > 0)) continue;
      this.cellsWithFigures.delete(cellId);
      this.send({ type: "forgetOutputs", cellId });
    }
  }
}
