import { useCallback, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useStore } from "zustand";
import type { AxesDescription } from "../../figure/description/figure";
import type { AxesAddress } from "../../figure/description/messages";
import { appearanceStore } from "./appearance";
import { AxesTools } from "./axes-tools";
import { setLook, type Look } from "./connection";
import { LabelLayer } from "./label-layer";
import { labelsOf } from "./labels";
import { layoutOf, type Box, type Layout } from "./layout";
import { Painter, type Tool } from "./painter";
import { Readout } from "./readout";
import { isPlotlyScene } from "./plotly/load";
import { rulersOf } from "./rulers";
import { SceneControls } from "./scene-controls";

interface Props extends AxesAddress {
  readonly description: AxesDescription;
  readonly look: Look | undefined;
  readonly area: Box;
  readonly isOnScreen: boolean;
}

const boxesOf = ({ panel, plot }: Layout) => JSON.stringify([panel, plot]);

export function AxesPanel({ figureId, axes, description, look, area, isOnScreen }: Props) {
  const address = useMemo(() => ({ figureId, axes }), [figureId, axes]);
  const appearance = useStore(appearanceStore());
  const layout = useMemo(() => layoutOf(description, area, appearance, look), [description, area, appearance, look]);
  const [drawn, setDrawn] = useState<Layout>();
  // Labels change with the canvas and not ahead of it, unless it has moved or is not being drawn.
  const labelled = drawn && isOnScreen && !description.traces && boxesOf(drawn) === boxesOf(layout) ? drawn : layout;
  // The kernel is set to work first, and the rest is built while it draws.
  const isSettled = useDeferredValue(true, false) || drawn !== undefined || description.traces !== undefined;
  const lettering = useMemo(
    () => isSettled && { rulers: rulersOf(labelled), labels: labelsOf(labelled) },
    [labelled, isSettled],
  );
  const [tool, setTool] = useState<Tool>("zoom");
  // Plotly owns the camera of a scene that it draws, so a reset starts that one afresh.
  const [restarts, setRestarts] = useState(0);
  const panel = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const painter = useRef<Painter>(undefined);
  const painted = useRef<readonly unknown[]>(undefined);

  useEffect(() => {
    const own = (painter.current = new Painter(address, host.current!, (shown) => flushSync(() => setDrawn(shown))));
    painted.current = undefined;
    return () => own.dispose();
  }, [address, restarts]);

  useEffect(() => {
    // The first picture is always drawn. Later ones wait until they can be seen.
    const last = painted.current;
    if (last && (!isOnScreen || (last[0] === layout && last[1] === tool))) return;
    painted.current = [layout, tool];
    painter.current?.paint(layout, tool, look?.ranges !== undefined);
  }, [layout, look, tool, isOnScreen, restarts]);

  const isRestartable = isPlotlyScene(description);
  const reset = useCallback(() => {
    setLook(address, undefined);
    if (isRestartable) setRestarts((count) => count + 1);
  }, [address, isRestartable]);

  const { camera } = layout.viewport;
  return (
    <div ref={panel} className="figure-axes" style={layout.panel} inert={description.isOverlay}>
      {/* Rulers over the canvas would be a layer that the browser must blend with all of it. */}
      {lettering && <LabelLayer {...lettering.rulers} />}
      <div ref={host} className="figure-layers" />
      {lettering && <LabelLayer labels={lettering.labels} />}
      {camera && !description.traces && (
        <SceneControls
          box={layout.plot}
          camera={camera}
          tool={tool}
          onChange={(camera) => setLook(address, camera && { camera })}
        />
      )}
      {!description.traces && <Readout address={address} layout={layout} panel={panel} />}
      {isSettled && <AxesTools isScene={camera !== undefined} tool={tool} onTool={setTool} onReset={reset} />}
    </div>
  );
}
