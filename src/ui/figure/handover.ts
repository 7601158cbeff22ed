import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Output } from "../../formats/notebook";
import { blink } from "../state/lasting";
import { figureStore, isUndrawn } from "./connection";

const idOf = (output: Output) => (output.kind === "figure" ? output.figureId : undefined);

const figuresOnlyIn = (list: readonly Output[], other: readonly Output[]) =>
  list.filter((output) => idOf(output) && !other.some((known) => idOf(known) === idOf(output)));

interface Handover {
  readonly shown: readonly Output[];
  /** Whether figures that are not yet drawn take no room. */
  readonly isHeld: boolean;
  /** Counts the runs whose outputs have been shown. */
  readonly round: number;
}

/**
 * The outputs of a cell's last run stay until the next has drawn a figure, or ended without one, and for a blink at
 * most. So a quick run replaces them in one step: nothing flashes, and no painting of the page holds up the GPU.
 */
export function useHandover(outputs: readonly Output[], isRunning: boolean): Handover {
  const [last, setLast] = useState({ outputs, isRunning, round: 0 });
  const [held, setHeld] = useState<readonly Output[]>();
  const arriving = figuresOnlyIn(outputs, held ?? outputs);
  const hasArrived = useStore(figureStore, (figures) => arriving.some((output) => !isUndrawn(figures[idOf(output)!])));
  if (last.outputs !== outputs || last.isRunning !== isRunning) {
    const isCleared = isRunning && !last.isRunning && outputs.length === 0;
    setLast({ outputs, isRunning, round: last.round + Number(isCleared) });
    if (isCleared) setHeld(last.outputs);
  } else if (held && (hasArrived || (!isRunning && arriving.length === 0))) {
    setHeld(undefined);
  }
  useEffect(() => {
    const timer = held && setTimeout(() => setHeld(undefined), blink);
    return () => clearTimeout(timer);
  }, [held]);

  const { round } = last;
  if (!held) return { shown: outputs, isHeld: false, round };
  if (isRunning) return { shown: [...held, ...arriving], isHeld: true, round: round - 1 };
  // A saved picture has gone already, and its room must not close and open again.
  const isHeld = !held.some((output) => output.kind === "figure" && !output.figureId);
  return { shown: outputs.toSpliced(outputs.findIndex(idOf), 0, ...figuresOnlyIn(held, outputs)), isHeld, round };
}
