import { Check, CircleAlert, Clock, LoaderCircle, MessageSquare, RefreshCw, Square } from "lucide-react";
import { useEffect, useState } from "react";
import { kernel, liveRunner } from "../state/app";
import { describeDuration } from "../state/duration";
import type { CellState } from "../state/kernel-state";
import { useIsLasting } from "../state/lasting";
import { usePaced } from "../state/paced";

interface Props {
  readonly cellId: string;
  readonly state: CellState;
  readonly showsDetails: boolean;
  readonly onDetails: (shows: boolean) => void;
}

export function RunStatus({ cellId, state, showsDetails, onDetails }: Props) {
  const outcome = usePaced(kernel.store, ({ outcomes }) => outcomes.get(cellId));
  const staleness = usePaced(liveRunner.store, ({ stale }) => describeStaleness(stale.get(cellId)));
  const isLasting = useIsLasting(state === "running");
  if (isLasting || state === "queued")
    return <div className="run-status">{state === "queued" ? <Queued /> : <Running />}</div>;
  if (!outcome) return null;

  const Icon = { done: Check, error: CircleAlert, stopped: Square }[outcome.status];
  const fallbacks = outcome.report?.fallbacks.length ?? 0;
  return (
    <div className="run-status">
      {staleness && (
        <span className="chip stale" title={staleness}>
          <RefreshCw size={11} aria-hidden />
          Stale
        </span>
      )}
      <button
        type="button"
        className={`chip ${outcome.status}`}
        aria-label={`Details of the run: ${describeDuration(outcome.milliseconds)}`}
        aria-expanded={showsDetails}
        title="Show where it ran"
        onClick={() => onDetails(!showsDetails)}
      >
        <Icon size={12} aria-hidden />
        {outcome.status === "stopped" ? "Stopped" : describeDuration(outcome.milliseconds)}
        {fallbacks > 0 && <span className="fallback">· fallback</span>}
      </button>
    </div>
  );
}

function describeStaleness(changed: readonly string[] | undefined): string | undefined {
  if (!changed) return undefined;
  return changed.length > 0 ? `Changed since it ran: ${changed.join(", ")}` : "Its code has changed since it ran";
}

const Queued = () => (
  <span className="chip">
    <Clock size={12} aria-hidden />
    Queued
  </span>
);

function Running() {
  const isAsking = usePaced(kernel.store, ({ prompt }) => prompt !== undefined);
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const started = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - started) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  const elapsed = seconds < 60 ? `${seconds} s` : describeDuration(1000 * seconds);
  return (
    <span className={`chip ${isAsking ? "asking" : "running"}`}>
      {isAsking ? <MessageSquare size={12} aria-hidden /> : <LoaderCircle size={12} aria-hidden />}
      {isAsking ? "Waiting for input" : `Running${seconds > 0 ? ` · ${elapsed}` : ""}`}
    </span>
  );
}
